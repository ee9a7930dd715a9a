---
source_build_jobs: 0
source_build_niceness: 10
source_build_desktop: auto
source_build_stall_minutes: 90
source_build_ccache_size: 25G
source_build_shared_cache: ""
source_build_keep_days: 30
source_build_progress_seconds: 30
source_build_trial: true
