---
__signed_repo_id: torchyard-{{ signed_repo_name }}
__signed_repo_source: "{{ signed_repo_url | torchyard.gpu.mirrored(torchyard_plan.site.mirrors) | torchyard.gpu.split_login }}"
__signed_repo_key: "{{ signed_repo_key_url | torchyard.gpu.mirrored(torchyard_plan.site.mirrors) | torchyard.gpu.split_login }}"
__signed_repo_files: "{{ __signed_repo_files_by_family[torchyard_plan.os.family] }}"
# The entry comes first, so that it is removed before its key.
__signed_repo_files_by_family:
  apt:
    entry: /etc/apt/sources.list.d/{{ __signed_repo_id }}.list
    key: /etc/apt/keyrings/{{ __signed_repo_id }}.asc
    login: /etc/apt/auth.conf.d/{{ __signed_repo_id }}.conf
    pin: /etc/apt/preferences.d/{{ __signed_repo_id }}.pref
    authority: /etc/apt/apt.conf.d/80{{ __signed_repo_id }}.conf
  yum:
    entry: /etc/yum.repos.d/{{ __signed_repo_id }}.repo
    key: /etc/pki/rpm-gpg/RPM-GPG-KEY-{{ __signed_repo_id }}

# Whether each file is wanted. apt refuses to work with two entries for one source, so the host's own entry stands.
__signed_repo_wanted:
  key: "{{ not __signed_repo_checked.listed_in }}"
  entry: "{{ not __signed_repo_checked.listed_in }}"
  login: "{{ __signed_repo_source.credentials | length > 0 }}"
  pin: "{{ signed_repo_pin | length > 0 }}"
  authority: "{{ torchyard_plan.site.ca_bundle is truthy }}"
__signed_repo_write_order: [key, login, pin, authority, entry]
__signed_repo_to_write: >-
  {{ __signed_repo_write_order | select('in', __signed_repo_files)
     | select('in', __signed_repo_wanted | dict2items | selectattr('value') | map(attribute='key')) }}
__signed_repo_file_with_login: "{{ {'apt': 'login', 'yum': 'entry'}[torchyard_plan.os.family] if __signed_repo_wanted.login else none }}"
