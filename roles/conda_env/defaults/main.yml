---
conda_env_executable: ""
