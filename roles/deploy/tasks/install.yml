---
- name: install | Check the names in deploy_env
  ansible.builtin.fail:
    msg: "{{ item }} cannot be the name of a variable. Use letters, digits and underscores in deploy_env."
  loop: "{{ deploy_env | reject('match', '[A-Za-z_][A-Za-z0-9_]*\\Z') }}"

- name: install | Clear away an interrupted installation
  ansible.builtin.file:
    path: "{{ __deploy_path }}"
    state: absent

- name: install | Create the release's directory
  ansible.builtin.file:
    path: "{{ __deploy_path }}"
    state: directory
    owner: "{{ torchyard_plan.site.user }}"
    group: "{{ torchyard_plan.site.group }}"
    mode: "0755"

- name: install | Create the environment
  torchyard.gpu.python_env:
    path: "{{ __deploy_path }}"
    interpreter: "{{ torchyard_plan.interpreter }}"
    inherit: "{{ torchyard_plan.method == 'installed' }}"
    user: "{{ torchyard_plan.site.user }}"

- name: install | Send the wheels
  ansible.builtin.copy:
    src: "{{ item.src }}"
    dest: "{{ __deploy_path }}/wheels/"
    owner: "{{ torchyard_plan.site.user }}"
    mode: "0644"
    directory_mode: "0755"
  loop: "{{ __deploy_stock.wheels }}"
  loop_control:
    label: "{{ item.name }}"
  diff: false

- name: install | Install the wheels
  torchyard.gpu.wheel_install:
    path: "{{ __deploy_path }}"
    directory: "{{ __deploy_path }}/wheels"
    wheels: "{{ __deploy_stock.wheels | items2dict(key_name='name', value_name='sha256') }}"
    user: "{{ torchyard_plan.site.user }}"
  register: __deploy_installed

- name: install | Delete the wheels
  ansible.builtin.file:
    path: "{{ __deploy_path }}/wheels"
    state: absent

- name: install | Add the hook for a Python that is started bare
  ansible.builtin.copy:
    src: torchyard_release.py
    dest: "{{ __deploy_site_packages }}/torchyard_release.py"
    owner: "{{ torchyard_plan.site.user }}"
    group: "{{ torchyard_plan.site.group }}"
    mode: "0644"
  register: __deploy_hooked

- name: install | Write the release's settings
  ansible.builtin.template:
    src: "{{ item.key }}"
    dest: "{{ item.value }}"
    owner: "{{ torchyard_plan.site.user }}"
    group: "{{ torchyard_plan.site.group }}"
    mode: "0644"
  loop: "{{ __deploy_files | dict2items }}"
  loop_control:
    label: "{{ item.value | basename }}"
  register: __deploy_configured

# A step for which the host could not be reached is passed over, not failed.
- name: install | Mark the release complete
  ansible.builtin.copy:
    content: "{{ __deploy_release | to_nice_json }}\n"
    dest: "{{ __deploy_path }}/release.json"
    owner: "{{ torchyard_plan.site.user }}"
    group: "{{ torchyard_plan.site.group }}"
    mode: "0644"
  when: ([__deploy_installed, __deploy_hooked] + __deploy_configured.results) | select('unreachable') | length == 0
