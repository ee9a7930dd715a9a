---
# Uses only `raw` and `script` on the host, which may have no Python yet.
- name: on_host | Name the controller's files
  ansible.builtin.import_tasks: locate.yml

- name: on_host | Create the environment
  vars:
    __conda_python_own_tool: "{{ conda_python_executable or conda_python_site.host_micromamba }}"
    __conda_python_tool: "{{ __conda_python_own_tool or conda_python_copy_to }}"
    __conda_python_is_packed: "{{ conda_python_site.fetch == 'controller' }}"
    __conda_python_title: "{{ conda_python_title | default('Python ' ~ conda_python_version, true) }}"
    __conda_python_origin:
      TORCHYARD_PACKAGES: "{{ conda_python_packages | default([]) | join(' ') }}"
      TORCHYARD_FINISH: "{{ conda_python_finish | default('') }}"
      TORCHYARD_CHANNEL: "{{ conda_python_site.conda_channel }}"
      TORCHYARD_PACKED: "{{ conda_python_cache ~ '/python-' ~ conda_python_version ~ '.tar' if __conda_python_is_packed else '' }}"
  block:
    - name: on_host | Download micromamba
      ansible.builtin.include_tasks: micromamba.yml
      when: not __conda_python_own_tool and __conda_python_micromamba is not file

    # Only `script` carries a program to a host without Python. Here it is handed to `install`, not run.
    - name: on_host | Copy it to the host
      ansible.builtin.script:
        executable: install
        cmd: "{{ [__conda_python_micromamba, '-D', __conda_python_tool] | map('quote') | join(' ') }}"
      when: not __conda_python_own_tool
      changed_when: true

    - name: on_host | Fetch Python's packages on the controller
      ansible.builtin.include_tasks: on_controller.yml
      when: __conda_python_is_packed

    - name: on_host | Send them
      torchyard.gpu.send_files:
        files: [{src: "{{ __conda_python_on_controller }}.tar"}]
        dest: "{{ conda_python_cache }}"
        owner: "{{ conda_python_owner or omit }}"
      when: __conda_python_is_packed

    - name: on_host | Run the installer
      block:
        - name: on_host | Install {{ __conda_python_title }}
          ansible.builtin.script:
            cmd: >-
              make_python.sh {{ [conda_python_owner, __conda_python_tool, conda_python_directory,
                                 conda_python_cache, conda_python_version] | map('quote') | join(' ') }}
            executable: sh
          environment: "{{ conda_python_site.download_env | combine(__conda_python_origin) }}"
          register: __conda_python_created
          changed_when: "'created ' in __conda_python_created.stdout"
      rescue:
        - name: on_host | Explain the failed install
          ansible.builtin.fail:
            msg: |-
              {{ (ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name)).reason }}
              {{ __conda_python_tool }} could not install {{ __conda_python_title }} in {{ conda_python_directory }}.
              If the host cannot reach the conda-forge channel, set {{ '' if conda_python_packages | default([])
              else 'torchyard_fetch: controller, ' }}torchyard_proxy, or the key conda-forge in torchyard_mirrors.
