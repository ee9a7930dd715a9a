---
- name: inspect_host | Inspect the host
  become: false
  torchyard.gpu.inspect_host:
    prefix: "{{ __torchyard_settings.settings.prefix }}"
    work_dir: "{{ __torchyard_settings.settings.work_dir }}"
    user: "{{ __torchyard_settings.settings.user }}"
    python: "{{ __torchyard_settings.settings.python }}"
    method: "{{ __torchyard_settings.settings.method }}"
    toolkit: "{{ __torchyard_settings.settings.toolkit | default(omit) }}"
    mpi: "{{ __torchyard_settings.settings.mpi | default(omit) }}"
    release_name: "{{ __torchyard_settings.settings.release_name | default(omit, true) }}"
    system_packages: "{{ __torchyard_settings.settings.system_packages }}"
  register: __torchyard_inspection
