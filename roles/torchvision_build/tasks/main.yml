---
- name: Say that torchvision would be compiled
  ansible.builtin.debug:
    msg: torchvision {{ torchyard_plan.vision }} would be compiled here, unless the wheelhouse has it.
  changed_when: true
  when: ansible_check_mode and torchyard_plan.builds and torchyard_plan.projects[1].origin == 'compile'

- name: Complete the plan's build
  when: not ansible_check_mode and torchyard_plan.builds and torchyard_plan.projects[1].origin == 'compile'
  block:
    - name: Build torchvision
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
      vars:
        source_build_project: vision

    - name: Collect the run-time packages, unless extensions follow
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
        tasks_from: collect
      when: torchyard_plan.projects[-1].name == 'vision'
