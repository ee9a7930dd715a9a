---
- name: Provide the compiler and the build packages
  become: "{{ torchyard_plan.site.become }}"
  when: torchyard_plan.needs_compiler
  block:
    - name: Load the names for this system
      ansible.builtin.import_tasks: load.yml

    - name: Check the settings
      ansible.builtin.import_tasks: preflight.yml

    - name: Install the packages
      ansible.builtin.include_tasks: install.yml
      when: torchyard_plan.site.system_packages

    - name: Find the tools
      ansible.builtin.import_tasks: find.yml

    - name: Make the compiler the host's default
      ansible.builtin.include_tasks: set_default.yml
      when: toolchain_set_default | bool
