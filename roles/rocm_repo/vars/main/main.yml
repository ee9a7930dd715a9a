---
__rocm_repo_layout: >-
  {{ __rocm_repo_rules | torchyard.gpu.rocm_rules(torchyard_plan, overrides={
       'rocm_url': rocm_repo_url, 'rocm_suite': rocm_repo_suite, 'rocm_key_url': rocm_repo_key_url,
       'driver': rocm_repo_driver_version, 'el': rocm_repo_el_version}) }}
__rocm_repo_needed: >-
  {{ ((__rocm_repo_layout.repositories if torchyard_plan.toolkit.source == 'vendor' else [])
      + (__rocm_repo_layout.driver_repositories if torchyard_plan.driver else [])) | unique }}
# A host has one driver, so these two follow the latest plan, while each ROCm version keeps its own entry.
__rocm_repo_shared_names: {amdgpu: amdgpu, graphics: amdgpu-graphics}
__rocm_repo_directory: {apt: /etc/apt/sources.list.d, yum: /etc/yum.repos.d}
# AMD's packages must win over the distribution's of the same name.
__rocm_repo_priority: {apt: 600, yum: 50}
