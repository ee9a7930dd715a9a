---
os_repos_state: present
os_repos_manage: [vault, scl, epel, crb]
os_repos_fingerprints: []
