---
- name: Start with empty outputs
  ansible.builtin.set_fact:
    rocm_packages_todo: []
    rocm_packages_build_env: {}
    rocm_packages_reboot_due: false
  tags: always

- name: Manage ROCm
  when: torchyard_plan.backend == 'rocm'
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  module_defaults:
    torchyard.gpu.os_packages:
      purpose: toolkit
  vars:
    __rocm_packages_prefix: "{{ torchyard_plan.toolkit.path }}"
    __rocm_packages_from_debian: "{{ torchyard_plan.toolkit.path == '/usr' }}"
    __rocm_packages_may_install: "{{ torchyard_plan.site.system_packages and torchyard_plan.toolkit.source not in ['installed', 'bundled'] }}"
    __rocm_packages_may_replace: "{{ 'replace_toolkit' in torchyard_plan.site.allow }}"
    __rocm_packages_asked_usecases: "{{ rocm_packages_usecases | torchyard.gpu.words }}"
    __rocm_packages_system: "{{ __rocm_packages_system_rules | torchyard.gpu.for_system(torchyard_plan) }}"
    __rocm_packages_wanted: >-
      {{ __rocm_packages_layout | torchyard.gpu.rocm_wanted(torchyard_plan, __rocm_packages_system,
           extra=rocm_packages_extra | torchyard.gpu.words, usecases=__rocm_packages_asked_usecases) }}
    __rocm_packages_default: >-
      {{ __rocm_packages_before | torchyard.gpu.rocm_default(torchyard_plan.toolkit, rocm_packages_make_default | torchyard.gpu.switch) }}
  tags: rocm_packages
  block:
    # A fact, because a variable is worked out anew at each of its many uses.
    - name: Look up what this ROCm consists of
      ansible.builtin.set_fact:
        __rocm_packages_layout: >-
          {{ (__rocm_packages_distribution_rules if __rocm_packages_from_debian else __rocm_packages_vendor_rules)
             | torchyard.gpu.rocm_rules(torchyard_plan, kernel=__torchyard_host.kernel) }}
      tags: always

    - name: Look at the host, and refuse before any change
      ansible.builtin.import_tasks: preflight.yml

    - name: Bring ROCm's packages to the state {{ rocm_packages_state }}
      ansible.builtin.include_tasks:
        file: "{{ rocm_packages_state }}.yml"
        apply: {tags: rocm_packages_install}
      tags: rocm_packages_install

    - name: Make the GPU usable
      when: rocm_packages_state == 'present'
      block:
        - name: Install the kernel driver
          ansible.builtin.include_tasks:
            file: driver.yml
            apply: {tags: rocm_packages_driver}
          when: torchyard_plan.site.system_packages and torchyard_plan.driver
          tags: rocm_packages_driver

        # After the driver, which can bring a newer GCC.
        - name: Install the C++ headers that MIOpen compiles its kernels with
          ansible.builtin.import_tasks: cxx_headers.yml
          when: torchyard_plan.site.system_packages and __rocm_packages_wanted.cxx_headers | length > 0
          tags: rocm_packages_install

        - name: Give users access to the GPU
          ansible.builtin.include_tasks:
            file: access.yml
            apply: {tags: rocm_packages_access}
          when: torchyard_plan.site.system_packages and not torchyard_plan.inside
          tags: rocm_packages_access

        - name: Reboot into a new driver, or say that it is due
          ansible.builtin.import_tasks: reboot.yml
          tags: rocm_packages_driver

        - name: See that ROCm's tools find the GPU
          ansible.builtin.include_tasks:
            file: checks.yml
            apply: {tags: rocm_packages_check}
          when:
            - torchyard_plan.verify == 'device' and torchyard_plan.device_count > 0 and torchyard_plan.toolkit.source != 'bundled'
            - not rocm_packages_reboot_due and not ansible_check_mode
          tags: rocm_packages_check
