---
- name: restore_linker | Put conda's linker back
  ansible.builtin.command:
    argv: "{{ ['mv', __conda_env_linker ~ '.hidden', __conda_env_linker] }}"
    removes: "{{ __conda_env_linker }}.hidden"
  become: "{{ torchyard_plan.site.become }}"
  when: torchyard_plan.python_source == 'conda'
