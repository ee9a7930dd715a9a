---
# Creates a conda environment with one Python, using only `raw` and `script`. Not for check mode.
# In:  __torchyard_conda_site (the settings, or a plan's site), and __torchyard_conda with
#      directory, version, cache, owner ("" for the current user), executable ("" for micromamba),
#      copy_to (where micromamba goes if the host has none).
- name: conda_python | Create the environment
  vars:
    __torchyard_conda_own_tool: "{{ __torchyard_conda.executable or __torchyard_conda_site.host_micromamba }}"
    __torchyard_conda_tool: "{{ __torchyard_conda_own_tool or __torchyard_conda.copy_to }}"
  block:
    - name: conda_python | Provide micromamba
      ansible.builtin.include_tasks: micromamba.yml
      when: not __torchyard_conda_own_tool
      vars:
        __torchyard_micromamba_sha256: "{{ __torchyard_conda_site.micromamba_checksum | regex_replace('^sha256:', '') }}"
        __torchyard_micromamba_download: "{{ __torchyard_conda_site.wheelhouse }}/.tools/micromamba-{{ __torchyard_micromamba_sha256[:16] }}"

    - name: conda_python | Run the installer
      block:
        - name: conda_python | Install Python {{ __torchyard_conda.version }}
          ansible.builtin.script:
            cmd: >-
              make_python.sh {{ [__torchyard_conda.owner, __torchyard_conda_tool, __torchyard_conda.directory,
                                 __torchyard_conda.cache, __torchyard_conda.version] | map('quote') | join(' ') }}
            executable: sh
          environment: "{{ __torchyard_conda_site.download_env | combine({'TORCHYARD_CHANNEL': __torchyard_conda_site.conda_channel}) }}"
          register: __torchyard_conda_created
          changed_when: "'created ' in __torchyard_conda_created.stdout"
      rescue:
        - name: conda_python | Explain the failed install
          ansible.builtin.fail:
            msg: |-
              {{ __torchyard_conda_tool }} could not install Python {{ __torchyard_conda.version }} in {{ __torchyard_conda.directory }}:
              {{ (ansible_failed_result.stdout | default('') ~ ansible_failed_result.stderr | default('')) | trim or ansible_failed_result.msg }}
              If the host cannot reach the conda-forge channel, set torchyard_proxy, or the key conda-forge in torchyard_mirrors.
