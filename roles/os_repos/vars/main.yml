---
__os_repos_major: "{{ torchyard_plan.os.major }}"
__os_repos_vault_url: https://vault.centos.org/7.9.2009
__os_repos_vault: "{{ __os_repos_vault_url | torchyard.gpu.mirrored(torchyard_plan.site.mirrors) | torchyard.gpu.split_login }}"
# CRB, as Rocky, Alma, CentOS Stream, Oracle and Red Hat call it.
__os_repos_crb_ids: (?i)crb|powertools|ol\d+_codeready_builder|codeready-builder-for-rhel-\d+-[a-z0-9_]+-rpms

# EPEL has ccache, DKMS and modules that ROCm depends on; on 7 also the OpenBLAS that every host runs. It needs CRB.
__os_repos_extras_needed: "{{ torchyard_plan.needs_compiler or torchyard_plan.backend != 'cpu' }}"
__os_repos_needed:
  vault: "{{ __os_repos_major == 7 and torchyard_plan.os.name == 'centos' }}"
  scl: "{{ __os_repos_major == 7 and (torchyard_plan.needs_compiler or torchyard_plan.backend == 'rocm') }}"
  epel: "{{ __os_repos_major == 7 or __os_repos_extras_needed }}"
  crb: "{{ __os_repos_major > 7 and __os_repos_extras_needed }}"
__os_repos_wanted: "{{ os_repos_manage | torchyard.gpu.words | intersect(__os_repos_needed | dict2items | selectattr('value') | map(attribute='key')) }}"

# `ids` recognises a site's own entry for the same repository.
__os_repos_added:
  scl:
    url: "{{ __os_repos_vault_url }}/sclo/{{ torchyard_plan.machine }}/rh"
    key_url: https://www.centos.org/keys/RPM-GPG-KEY-CentOS-SIG-SCLo
    fingerprints: [C4DBD535B1FBBA14F8BA64A84EB84E71F2EE9D55]
    ids: (?i)sclo-rh$|rhscl
  epel:
    url: "{{ __os_repos_epel_site }}/{{ __os_repos_major }}/{{ '' if __os_repos_major == 7 else 'Everything/' }}{{ torchyard_plan.machine }}"
    key_url: "{{ __os_repos_epel_site }}/RPM-GPG-KEY-EPEL-{{ __os_repos_major }}"
    fingerprints: "{{ __os_repos_epel_fingerprints[__os_repos_major] | default([]) }}"
    ids: (?i)epel(?!-(cisco|debug|modular|next|source|testing))
__os_repos_epel_site: >-
  {{ 'https://archives.fedoraproject.org/pub/archive/epel' if __os_repos_major == 7 else 'https://dl.fedoraproject.org/pub/epel' }}
__os_repos_epel_fingerprints:
  7: [91E97D7C4A5E96F17F3E888F6A2FAEA2352C64E5]
  8: [94E279EB8D8F25B21810ADF121EA45AB2F86D6A1]
  9: [FF8AD1344597106ECE813B918A3872BF3228467C]
  10: [7D8D15CBFC4E62688591FB2633D98517E37ED158]
