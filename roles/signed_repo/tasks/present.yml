---
- name: present | Try the key and the repository before trusting {{ signed_repo_name }}
  torchyard.gpu.signed_repo_info:
    manager: "{{ torchyard_plan.os.family }}"
    url: "{{ __signed_repo_source.url | replace('$basearch', torchyard_plan.machine) }}"
    credentials: "{{ __signed_repo_source.credentials }}"
    apt_auth: "{{ __signed_repo_source.apt_auth }}"
    suite: "{{ signed_repo_suite }}"
    components: "{{ signed_repo_components }}"
    own_file: "{{ __signed_repo_files.entry }}"
    key_url: "{{ __signed_repo_key.url }}"
    key_credentials: "{{ __signed_repo_key.credentials }}"
    fingerprints: "{{ signed_repo_fingerprints }}"
    setting: "{{ signed_repo_fingerprints_setting }}"
    ca_bundle: "{{ torchyard_plan.site.ca_bundle or omit }}"
  register: __signed_repo_checked

- name: present | Make the directories that older systems lack
  ansible.builtin.file:
    path: "{{ item }}"
    state: directory
    mode: u+rwx,go+rx
  loop: "{{ __signed_repo_to_write | intersect(['key', 'login']) | map('extract', __signed_repo_files) | map('dirname') | sort }}"

- name: present | Look for the files of an earlier run
  ansible.builtin.find:
    paths: "{{ __signed_repo_files.entry | dirname if torchyard_plan.os.family == 'yum' else '/etc/apt' }}"
    recurse: true
    patterns: "{{ __signed_repo_files.values() | map('basename') }}"
  register: __signed_repo_found

- name: present | Remove those that no longer apply
  ansible.builtin.file:
    path: "{{ __signed_repo_files[item] }}"
    state: absent
  loop: "{{ __signed_repo_files | reject('in', __signed_repo_to_write) }}"
  when: __signed_repo_files[item] in __signed_repo_found.files | map(attribute='path')
  register: __signed_repo_removed

- name: present | Write the key and the entry
  ansible.builtin.template:
    src: "{{ 'key' if item == 'key' else torchyard_plan.os.family ~ '_' ~ item }}.j2"
    dest: "{{ __signed_repo_files[item] }}"
    owner: root
    group: root
    mode: "{{ '0600' if item == __signed_repo_file_with_login else '0644' }}"
  loop: "{{ __signed_repo_to_write }}"
  # The old text of a file may hold a login even if the new one does not.
  diff: "{{ ansible_diff_mode and item != __signed_repo_file_with_login and __signed_repo_files[item] not in __signed_repo_private }}"
  vars:
    __signed_repo_private: "{{ __signed_repo_found.files | rejectattr('roth') | map(attribute='path') }}"
  register: __signed_repo_written

- name: present | Refresh the package index
  torchyard.gpu.os_packages:
    update_cache: true
  when:
    - signed_repo_refresh
    - __signed_repo_written is changed or __signed_repo_removed is changed
    - not ansible_check_mode
