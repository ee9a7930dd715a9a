---
deploy_env: {}
deploy_verify_minutes: 30
