---
- name: links | Look at ROCm after the install
  torchyard.gpu.rocm_install_info:
    manager: "{{ torchyard_plan.os.family }}"
    paths: ["{{ __rocm_packages_prefix }}"]
    meta_packages: "{{ __rocm_packages_layout.meta_packages }}"
    unversioned_meta_packages: "{{ __rocm_packages_unversioned_meta_packages }}"
  register: __rocm_packages_after

# AMD's packages register alternatives in which the newest version wins.
- name: links | Point the alternatives at the default ROCm
  ansible.builtin.command:
    argv: [update-alternatives, --set, "{{ item.key }}", "{{ item.value }}"]
  loop: "{{ __rocm_packages_selection | dict2items }}"
  when:
    - __rocm_packages_after.present
    - __rocm_packages_after.alternatives[item.key] | default(item.value) != item.value
    - item.value.split('/')[:3] | join('/') not in torchyard_plan.toolkit.replaces or __rocm_packages_is_default
  changed_when: true

- name: links | Link /opt/rocm to a default ROCm that registers no alternative
  ansible.builtin.file:
    path: /opt/rocm
    src: "{{ __rocm_packages_default }}"
    state: link
    follow: false
  vars:
    __rocm_packages_default: "{{ __rocm_packages_prefix if __rocm_packages_is_default else __rocm_packages_before.default }}"
    __rocm_packages_alternative_leads_there: >-
      {{ __rocm_packages_after.link == '/etc/alternatives/rocm' and __rocm_packages_selection.rocm | default('') == __rocm_packages_default }}
    __rocm_packages_is_directory: "{{ __rocm_packages_after.link is none and __rocm_packages_after.default is not none }}"
  when:
    - __rocm_packages_layout.classic and __rocm_packages_after.present
    - __rocm_packages_default not in [none, __rocm_packages_after.default]
    - not __rocm_packages_alternative_leads_there and not __rocm_packages_is_directory
