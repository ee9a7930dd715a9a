---
- name: Say that the other projects would be compiled
  ansible.builtin.debug:
    msg: "{{ torchyard_plan.projects[2:] | map(attribute='name') | join(', ') }} would be compiled here, unless the wheelhouse has them."
  changed_when: true
  when: ansible_check_mode and torchyard_plan.builds and torchyard_plan.projects[2:] | length > 0

- name: Complete the plan's build
  when: not ansible_check_mode and torchyard_plan.builds and torchyard_plan.projects[2:] | length > 0
  block:
    - name: Collect the wheels to compile against
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: ready_made
      when: torchyard_plan.projects[0].origin == 'index'

    - name: Build each project
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
      vars:
        source_build_project: "{{ __extension_build_name }}"
      loop: "{{ torchyard_plan.projects[2:] | map(attribute='name') }}"
      loop_control:
        loop_var: __extension_build_name

    - name: Collect the run-time packages
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: collect
