---
- name: Say that torchvision would be compiled
  ansible.builtin.debug:
    msg: torchvision {{ torchyard_plan.vision }} would be compiled here, unless the wheelhouse has it.
  changed_when: torchyard_plan.builder is not none
  when: ansible_check_mode

- name: Complete the plan's build
  when: not ansible_check_mode
  block:
    - name: Build torchvision
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
      vars:
        source_build_recipe: "{{ __torchvision_build_recipe }}"

    - name: Collect what both need at run time
      ansible.builtin.include_role:
        name: torchyard.gpu.source_build
      vars:
        source_build_recipe: {project: dependencies}

    - name: Record that these wheels belong together
      torchyard.gpu.wheelhouse_record:
        entries: "{{ source_build_entries }}"
