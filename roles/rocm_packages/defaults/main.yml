---
rocm_packages_state: present
rocm_packages_extra: []
rocm_packages_hold: true
rocm_packages_usecases: []
rocm_packages_make_default: false
rocm_packages_users: []
rocm_packages_checks: [rocminfo, rocm-smi, clinfo]
