---
- name: collect | Collect the run-time packages
  ansible.builtin.include_tasks: main.yml
  vars:
    source_build_recipe: {project: dependencies}

- name: collect | Record that these wheels belong together
  torchyard.gpu.wheelhouse_record:
    entries: "{{ source_build_entries }}"
  when: not __source_build_develops
