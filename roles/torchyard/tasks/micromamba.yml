---
# Downloads micromamba to __torchyard_micromamba_download on the controller.
# In:  __torchyard_conda_site (the settings, or a plan's site).
- name: micromamba | Download it once, on the controller
  when: not __torchyard_conda_site.micromamba
  delegate_to: localhost
  become: false
  throttle: 1
  vars:
    ansible_become: false
    ansible_connection: local
    ansible_python_interpreter: "{{ ansible_playbook_python }}"
    __torchyard_micromamba_source: >-
      {{ __torchyard_conda_site.micromamba_url | torchyard.gpu.mirrored(__torchyard_conda_site.mirrors) | torchyard.gpu.split_login }}
  block:
    - name: micromamba | Make the controller's directory for tools
      ansible.builtin.file:
        path: "{{ __torchyard_micromamba_download | dirname }}"
        state: directory
        mode: u+rwx

    - name: micromamba | Fetch the binary and compare its checksum
      ansible.builtin.get_url:
        url: "{{ __torchyard_micromamba_source.url }}"
        url_username: "{{ __torchyard_micromamba_source.username or omit }}"
        url_password: "{{ __torchyard_micromamba_source.password or omit }}"
        checksum: sha256:{{ __torchyard_micromamba_sha256 }}
        dest: "{{ __torchyard_micromamba_download }}"
        mode: "0755"
        timeout: 60
      environment: "{{ __torchyard_proxy_env }}" # the other variables name files on the hosts
  rescue:
    - name: micromamba | Explain the failed download
      ansible.builtin.fail:
        msg: >-
          The controller could not download micromamba from {{ __torchyard_micromamba_source.url }}:
          {{ ansible_failed_result.msg }}
          Set torchyard_mirrors or torchyard_proxy, or name a copy in torchyard_micromamba.
