---
__torchyard_tools: "{{ __torchyard_conda_site.wheelhouse }}/.tools"
__torchyard_micromamba_sha256: "{{ __torchyard_conda_site.micromamba_checksum | regex_replace('^sha256:', '') }}"
__torchyard_micromamba_download: "{{ __torchyard_tools }}/micromamba-{{ __torchyard_micromamba_sha256[:16] }}"
__torchyard_micromamba: "{{ __torchyard_conda_site.micromamba or __torchyard_micromamba_download }}"
__torchyard_controller_python: "{{ __torchyard_tools }}/python-{{ __torchyard_conda.version }}"
__torchyard_proxy_env: "{{ __torchyard_conda_site.download_env | dict2items | selectattr('key', 'search', '(?i)_proxy$') | items2dict }}"
