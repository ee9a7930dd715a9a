---
- name: describe | Look the plan's wheels up
  torchyard.gpu.wheelhouse_info:
  register: __deploy_stock

- name: describe | Name the release
  ansible.builtin.set_fact:
    __deploy_release: "{{ __deploy_description | combine({'id': __deploy_id}) }}"
    deploy_available: "{{ __deploy_stock.present }}"
    deploy_matches: >-
      {{ __deploy_id == __torchyard_host['develop' if torchyard_plan.method == 'develop' else 'release'].id | default(none) }}
  vars:
    __deploy_id: >-
      {{ torchyard_plan.torch }}-{{ torchyard_plan.backend }}-{{
         (__deploy_description | to_json(sort_keys=true) | hash('sha256'))[:10] }}
