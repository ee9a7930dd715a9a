---
# Gives the controller a Python of __torchyard_conda.version, and packs its packages for hosts.
# In:  __torchyard_conda_site (the settings, or a plan's site).
- name: controller_python | Fetch what the wheelhouse lacks
  when: (__torchyard_controller_python ~ '.tar') is not file
  block:
    - name: controller_python | Provide micromamba
      ansible.builtin.import_tasks: micromamba.yml

    - name: controller_python | Fetch and pack Python {{ __torchyard_conda.version }}
      ansible.builtin.command:
        argv:
          - sh
          - "{{ role_path }}/files/pack_python.sh"
          - "{{ __torchyard_micromamba }}"
          - "{{ __torchyard_controller_python }}"
          - "{{ __torchyard_conda.version }}"
        creates: "{{ __torchyard_controller_python }}.tar"
        expand_argument_vars: false
      environment: "{{ __torchyard_proxy_env | combine({'TORCHYARD_CHANNEL': __torchyard_conda_site.conda_channel}) }}"
      delegate_to: localhost
      become: false
      throttle: 1
      vars:
        ansible_become: false
        ansible_connection: local
        ansible_python_interpreter: "{{ ansible_playbook_python }}"
