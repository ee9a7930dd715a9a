---
- name: Start with nothing left to do
  ansible.builtin.set_fact:
    cuda_toolkit_todo: []
  tags: always

- name: Provide CUDA
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  module_defaults:
    torchyard.gpu.os_packages:
      purpose: toolkit
    torchyard.gpu.nvidia_driver_info: "{{ __cuda_toolkit_chosen.driver }}"
  when: torchyard_plan.backend == 'cuda' and torchyard_plan.toolkit is not none
  vars:
    __cuda_toolkit_from_vendor: "{{ torchyard_plan.toolkit.source == 'vendor' and torchyard_plan.site.system_packages }}"
    __cuda_toolkit_drives: "{{ torchyard_plan.driver or torchyard_plan.nvswitch is not none }}"
    __cuda_toolkit_repository: "{{ cuda_toolkit_url }}/{{ torchyard_plan.os.vendor_tag }}/{{ torchyard_plan.os.vendor_machine }}"
    __cuda_toolkit_chosen: >-
      {{ __cuda_toolkit_rules | torchyard.gpu.cuda_packages(torchyard_plan, __torchyard_host, update=cuda_toolkit_version,
           branch=cuda_toolkit_driver_branch, installed=__cuda_toolkit_old_cudnn.packages | default([])) }}
  tags: cuda_toolkit
  block:
    - name: Refuse what needs consent or cannot work
      ansible.builtin.import_tasks: preflight.yml

    - name: Add NVIDIA's repository
      ansible.builtin.include_role:
        name: torchyard.gpu.signed_repo
        apply: {tags: cuda_toolkit_repository}
      vars:
        signed_repo_name: cuda
        signed_repo_url: "{{ __cuda_toolkit_repository }}"
        signed_repo_key_url: "{{ __cuda_toolkit_repository }}/{{ __cuda_toolkit_chosen.key.file }}"
        signed_repo_fingerprints: "{{ cuda_toolkit_fingerprints or [__cuda_toolkit_chosen.key.fingerprint] }}"
        signed_repo_fingerprints_setting: cuda_toolkit_fingerprints
      when: __cuda_toolkit_from_vendor or __cuda_toolkit_drives
      tags: cuda_toolkit_repository

    - name: Ask the package manager before anything is installed
      ansible.builtin.import_tasks: ask.yml
      when: torchyard_plan.site.system_packages

    - name: Install the toolkit and cuDNN
      ansible.builtin.include_tasks:
        file: install.yml
        apply: {tags: cuda_toolkit_install}
      when: __cuda_toolkit_from_vendor
      tags: cuda_toolkit_install

    - name: Install the toolkit from conda-forge
      ansible.builtin.include_tasks:
        file: conda.yml
        apply: {tags: cuda_toolkit_install}
      when: torchyard_plan.toolkit.source == 'conda'
      tags: cuda_toolkit_install

    - name: Install the driver and Fabric Manager
      ansible.builtin.include_tasks:
        file: driver.yml
        apply: {tags: cuda_toolkit_driver}
      when: __cuda_toolkit_drives
      tags: cuda_toolkit_driver

    - name: Check the compiler
      ansible.builtin.include_tasks:
        file: check.yml
        apply: {tags: cuda_toolkit_check}
      when: torchyard_plan.needs_headers and not (ansible_check_mode and (__cuda_toolkit_from_vendor or torchyard_plan.toolkit.source == 'conda'))
      tags: cuda_toolkit_check
