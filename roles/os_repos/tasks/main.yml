---
- name: Bring the system's repositories to the state {{ os_repos_state }}
  ansible.builtin.include_tasks: "{{ os_repos_state }}.yml"
  when: torchyard_plan.os.family == 'yum' and torchyard_plan.site.system_packages
