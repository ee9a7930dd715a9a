---
- name: locate | Name the controller's files and its proxy
  vars:
    __conda_python_tools: "{{ conda_python_site.downloads }}/.tools"
    __conda_python_checksum: "{{ conda_python_site.micromamba_checksum.removeprefix('sha256:') }}"
  ansible.builtin.set_fact:
    __conda_python_sha256: "{{ __conda_python_checksum }}"
    __conda_python_micromamba: "{{ conda_python_site.micromamba or __conda_python_tools ~ '/micromamba-' ~ __conda_python_checksum[:16] }}"
    __conda_python_on_controller: "{{ __conda_python_tools }}/python-{{ conda_python_version }}"
    __conda_python_proxy_env: "{{ conda_python_site.download_env | dict2items | selectattr('key', 'search', '(?i)_proxy$') | items2dict }}"
  no_log: true # the proxy can hold a password
