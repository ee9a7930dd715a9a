---
- name: Start with nothing left to do
  ansible.builtin.set_fact:
    cuda_toolkit_todo: []

- name: Provide CUDA
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  module_defaults:
    torchyard.gpu.os_packages:
      purpose: toolkit
  when: torchyard_plan.backend == 'cuda' and torchyard_plan.toolkit is not none
  block:
    - name: Refuse what needs consent or cannot work
      ansible.builtin.import_tasks: preflight.yml

    - name: Add NVIDIA's repository
      ansible.builtin.include_role:
        name: torchyard.gpu.signed_repo
      vars:
        signed_repo_name: cuda
        signed_repo_url: "{{ __cuda_toolkit_repository }}"
        signed_repo_key_url: "{{ __cuda_toolkit_repository }}/{{ __cuda_toolkit_key.file }}"
        signed_repo_fingerprints: "{{ cuda_toolkit_fingerprints or [__cuda_toolkit_key.fingerprint] }}"
        signed_repo_fingerprints_setting: cuda_toolkit_fingerprints
      when: __cuda_toolkit_from_vendor or torchyard_plan.driver

    - name: Install the toolkit and cuDNN
      ansible.builtin.include_tasks: install.yml
      when: __cuda_toolkit_from_vendor

    - name: Install the driver
      ansible.builtin.include_tasks: driver.yml
      when: torchyard_plan.driver

    - name: Check the compiler
      ansible.builtin.include_tasks: check.yml
      when: torchyard_plan.needs_headers and not (ansible_check_mode and __cuda_toolkit_from_vendor)
