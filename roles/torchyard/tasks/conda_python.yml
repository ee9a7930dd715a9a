---
# Creates a conda environment with one Python, using only `raw` and `script`. Not for check mode.
# In:  __torchyard_conda_site (the settings, or a plan's site), and __torchyard_conda with
#      directory, version, cache, owner ("" for the current user), executable ("" for micromamba),
#      copy_to (where micromamba goes if the host has none).
- name: conda_python | Create the environment
  vars:
    __torchyard_conda_own_tool: "{{ __torchyard_conda.executable or __torchyard_conda_site.host_micromamba }}"
    __torchyard_conda_tool: "{{ __torchyard_conda_own_tool or __torchyard_conda.copy_to }}"
    __torchyard_conda_is_packed: "{{ __torchyard_conda_site.fetch == 'controller' }}"
    __torchyard_conda_origin:
      TORCHYARD_CHANNEL: "{{ __torchyard_conda_site.conda_channel }}"
      TORCHYARD_PACKED: "{{ __torchyard_conda.cache ~ '/python-' ~ __torchyard_conda.version ~ '.tar' if __torchyard_conda_is_packed else '' }}"
  block:
    - name: conda_python | Download micromamba
      ansible.builtin.include_tasks: micromamba.yml
      when: not __torchyard_conda_own_tool and __torchyard_micromamba is not file

    # Only `script` carries a program to a host without Python. Here it is handed to `install`, not run.
    - name: conda_python | Copy it to the host
      ansible.builtin.script:
        executable: install
        cmd: "{{ [__torchyard_micromamba, '-D', __torchyard_conda_tool] | map('quote') | join(' ') }}"
      when: not __torchyard_conda_own_tool
      changed_when: true

    - name: conda_python | Fetch Python's packages on the controller
      ansible.builtin.include_tasks: controller_python.yml
      when: __torchyard_conda_is_packed

    - name: conda_python | Send them
      torchyard.gpu.send_files:
        files: [{src: "{{ __torchyard_controller_python }}.tar"}]
        dest: "{{ __torchyard_conda.cache }}"
        owner: "{{ __torchyard_conda.owner or omit }}"
      when: __torchyard_conda_is_packed

    - name: conda_python | Run the installer
      block:
        - name: conda_python | Install Python {{ __torchyard_conda.version }}
          ansible.builtin.script:
            cmd: >-
              make_python.sh {{ [__torchyard_conda.owner, __torchyard_conda_tool, __torchyard_conda.directory,
                                 __torchyard_conda.cache, __torchyard_conda.version] | map('quote') | join(' ') }}
            executable: sh
          environment: "{{ __torchyard_conda_site.download_env | combine(__torchyard_conda_origin) }}"
          register: __torchyard_conda_created
          changed_when: "'created ' in __torchyard_conda_created.stdout"
      rescue:
        - name: conda_python | Explain the failed install
          ansible.builtin.fail:
            msg: |-
              {{ __torchyard_conda_tool }} could not install Python {{ __torchyard_conda.version }} in {{ __torchyard_conda.directory }}:
              {{ (ansible_failed_result.stdout | default('') ~ ansible_failed_result.stderr | default('')) | trim or ansible_failed_result.msg }}
              If the host cannot reach the conda-forge channel, set torchyard_fetch: controller, torchyard_proxy,
              or the key conda-forge in torchyard_mirrors.
