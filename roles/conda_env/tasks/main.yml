---
- name: Provide Python {{ torchyard_plan.python }}
  become: "{{ torchyard_plan.site.become }}"
  block:
    - name: Create the conda environment
      ansible.builtin.include_tasks: conda.yml
      when: torchyard_plan.python_source == 'conda'

    - name: Install the system's Python
      torchyard.gpu.os_packages:
        name: "{{ __conda_env_names.run + (__conda_env_names.build if torchyard_plan.needs_compiler else []) }}"
      environment: "{{ torchyard_plan.site.download_env }}"
      vars:
        __conda_env_names: "{{ __conda_env_system_packages[torchyard_plan.os.family] }}"
      when: torchyard_plan.python_source == 'system' and torchyard_plan.site.system_packages
      register: __conda_env_installed

    - name: Check the interpreter
      ansible.builtin.include_tasks: check.yml
      when: not (ansible_check_mode and __conda_env_pending)
      vars:
        __conda_env_pending: >-
          {{ not __conda_env_marker.stat.exists if torchyard_plan.python_source == 'conda' else __conda_env_installed is changed }}
