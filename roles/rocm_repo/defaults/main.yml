---
rocm_repo_state: present
rocm_repo_fingerprints:
  - CA8BB4727A47B4D09B4EE8969386B48A1A693C5C # repo.radeon.com
  - D0F004A0025A1145C7807FCD0701EAC4D5E02107 # stable.repo.amd.com
rocm_repo_url: ""
rocm_repo_suite: ""
rocm_repo_key_url: ""
rocm_repo_driver_version: ""
rocm_repo_el_version: ""
