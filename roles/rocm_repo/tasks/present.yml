---
- name: present | Add the repositories for ROCm {{ torchyard_plan.rocm }}
  ansible.builtin.include_role:
    name: torchyard.gpu.signed_repo
  vars:
    signed_repo_name: "{{ __rocm_repo_shared_names[__rocm_repo_kind] | default(__rocm_repo_layout.rocm_id) }}"
    signed_repo_url: "{{ __rocm_repo_layout[__rocm_repo_kind ~ '_url'] }}"
    signed_repo_suite: "{{ __rocm_repo_layout.rocm_suite if __rocm_repo_kind == 'rocm' else __rocm_repo_layout.suite }}"
    signed_repo_components: [main]
    signed_repo_key_url: >-
      {{ __rocm_repo_layout.rocm_key_url if __rocm_repo_kind == 'rocm' or rocm_repo_key_url
         else __rocm_repo_layout.radeon_key_url }}
    signed_repo_fingerprints: "{{ rocm_repo_fingerprints }}"
    signed_repo_fingerprints_setting: rocm_repo_fingerprints
    signed_repo_priority: "{{ __rocm_repo_priority[torchyard_plan.os.family] }}"
    # One pin covers all three, which name the same origin.
    signed_repo_pin: "{{ 'release o=repo.radeon.com' if __rocm_repo_kind == 'rocm' else '' }}"
    # apt needs one refresh for all, and dnf none. yum 3 would go on using the index of an old address.
    signed_repo_refresh: >-
      {{ __rocm_repo_kind == __rocm_repo_needed | last if torchyard_plan.os.family == 'apt' else torchyard_plan.os.major < 8 }}
  loop: "{{ __rocm_repo_needed }}"
  loop_control:
    loop_var: __rocm_repo_kind
