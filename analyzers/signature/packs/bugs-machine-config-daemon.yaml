# Known bugs of the Machine Config Daemon and of operating system updates.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/rhel-worker-cannot-reboot
  title: A RHEL worker cannot reboot to apply its new configuration
  pastTitle: A RHEL worker could not reboot to apply its new configuration
  severity: critical
  bug:
    id: OCPBUGS-56446
    fixedIn:
    - {release: 4.16.42, id: OCPBUGS-56868}
    - {release: 4.17.33, id: OCPBUGS-56828}
    - {release: 4.18.17, id: OCPBUGS-56703}
    - {release: 4.19.0, id: OCPBUGS-56632}
  versions: ">=4.16.38 <4.17.0 || >=4.17.22 <4.18.0 || >=4.18.6"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: reboot command failed, something is seriously wrong
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: reboot command failed, something is seriously wrong
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: reboot command failed, something is seriously wrong
    window: 15m
  corroborate:
  - object:
      kind: Node
      cel: object.status.nodeInfo.osImage.matches("^Red Hat Enterprise Linux [0-9]")
      evidence: status.nodeInfo.osImage
  explanation: >-
    The Machine Config Daemon makes its reboot depend on ostree-finalize-staged.service, which exists only on RHCOS. On a RHEL worker the
    reboot does not start, and the pool stops updating.
  causes: &nodeUpdate [mco/node-degraded, mco/os-update-failed, mco/os-image-mismatch, mco/on-disk-content-mismatch, mco/kernel-arguments-missing,
    mco/reboot-failed, mco/pool-degraded, mco/pool-update-stalled]
  references:
  - {title: machine-config-operator pull request 5067, url: "https://github.com/openshift/machine-config-operator/pull/5067"}
  - {title: Update risk RHELFailedRebootMissingService, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.16-RHELFailedRebootMissingService.yaml"}
  examples:
    match:
      text: reboot command failed, something is seriously wrong
      objects: "{apiVersion: v1, kind: Node, metadata: {name: worker-1}, status: {nodeInfo: {osImage: Red Hat Enterprise Linux 8.10 (Ootpa)}}}"
    noMatch:
      text: reboot command failed, something is seriously wrong
      objects: >-
        {apiVersion: v1, kind: Node, metadata: {name: worker-1}, status: {nodeInfo: {osImage: Red Hat Enterprise Linux CoreOS
        418.94.202503102036-0}}}

- id: bug/reboot-before-os-is-finalized
  title: A node rebooted into its old operating system image
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-51150
    fixedIn: [{release: 4.16.38, id: OCPBUGS-53313}, {release: 4.17.22, id: OCPBUGS-53225}, {release: 4.18.6, id: OCPBUGS-53111}, {release: 4.19.0}]
  versions: ">=4.16.0"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: expected target osImageURL
    unless: possible root cause
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: expected target osImageURL
    unless: possible root cause
  corroborate:
  - condition: {kind: ClusterOperator, name: machine-config, type: Progressing, status: "True"}
  - condition: {kind: ClusterOperator, name: machine-config, type: Degraded, status: "True"}
    literals: syncRequiredMachineConfigPools
  explanation: >-
    If a node reboots very soon after the new image is staged, the service that activates the image has not started yet. The node comes back
    with the old image, no error is recorded, and the Machine Config Daemon marks the node as degraded. A manual rollback or rebase with
    rpm-ostree gives the same message.
  causes: *nodeUpdate
  references:
  - {title: machine-config-operator pull request 4928, url: "https://github.com/openshift/machine-config-operator/pull/4928"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
    - text: 'unexpected on-disk state validating against rendered-worker-1a2b: expected target osImageURL "quay.io/os@sha256:aa", have "quay.io/os@sha256:bb" ("cc")'
      with: Working towards 4.18.5
    - objects: >-
        {apiVersion: v1, kind: Node, metadata: {name: worker-1, annotations: {machineconfiguration.openshift.io/state: Degraded,
        machineconfiguration.openshift.io/reason: 'unexpected on-disk state validating against rendered-worker-1a2b: expected target
        osImageURL "quay.io/os@sha256:aa", have "quay.io/os@sha256:bb" ("cc")'}}}
      with: Working towards 4.18.5
    noMatch:
      text: 'unexpected on-disk state validating against rendered-worker-1a2b: expected target osImageURL "quay.io/os@sha256:aa", have "quay.io/os@sha256:bb" ("cc"); possible root cause: error: Installing kernel: No space left on device'
      with: Working towards 4.18.5

- id: bug/os-pull-while-coredns-restarts
  title: A node tried to pull its operating system image while the node's own DNS server was restarting
  pastTitle: A node tried to pull its operating system image while the node's own DNS server was restarting
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-43406
    fixedIn:
    - {release: 4.16.47, id: OCPBUGS-60621}
    - {release: 4.17.38, id: OCPBUGS-60239}
    - {release: 4.18.23, id: OCPBUGS-60034}
    - {release: 4.19.9, id: OCPBUGS-59899}
    - {release: 4.20.0}
  platforms: [BareMetal, VSphere, OpenStack, Nutanix]
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: failed to update OS to
    regexp: 'lookup \S+ on \S+:53: .*(connection refused|i/o timeout)'
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: failed to update OS to
    regexp: 'lookup \S+ on \S+:53: .*(connection refused|i/o timeout)'
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: failed to update OS to
    regexp: 'lookup \S+ on \S+:53: .*(connection refused|i/o timeout)'
    window: 15m
  explanation: >-
    On this platform, each node resolves names through a CoreDNS static pod. An update rewrites the manifest of that pod just before it pulls
    the new operating system image. The pull fails while the pod restarts, and the update of the node stalls. An outage of the upstream DNS
    servers can give a similar error.
  causes: *nodeUpdate
  references:
  - {title: machine-config-operator pull request 5252, url: "https://github.com/openshift/machine-config-operator/pull/5252"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: 'failed to update OS to quay.io/os@sha256:aa : error running rpm-ostree rebase --experimental ostree-unverified-registry:quay.io/os@sha256:aa: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp: lookup quay.io on 192.0.2.21:53: read udp 192.0.2.21:40312->192.0.2.21:53: read: connection refused'
    noMatch: 'failed to update OS to quay.io/os@sha256:aa : error running rpm-ostree rebase --experimental ostree-unverified-registry:quay.io/os@sha256:aa: pinging container registry quay.io: Get "https://quay.io/v2/": dial tcp: lookup quay.io on 192.0.2.21:53: no such host'

- id: bug/os-rebase-from-local-storage-rejected
  title: The image policy rejects an operating system image that is already in a node's local storage
  pastTitle: The image policy rejected an operating system image that was already in a node's local storage
  severity: critical
  bug:
    id: OCPBUGS-62510
    fixedIn: [{release: 4.19.16, id: OCPBUGS-62788}, {release: 4.20.1, id: OCPBUGS-62803}, {release: 4.21.0}]
  versions: ">=4.19.12"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: failed to update OS from local storage
    regexp: rejected by policy
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: failed to update OS from local storage
    regexp: rejected by policy
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: failed to update OS from local storage
    regexp: rejected by policy
    window: 15m
  explanation: >-
    When the new operating system image is already on the node, the Machine Config Daemon uses that copy. An image policy that allows only
    certain registries does not allow local storage as a source, so the update of the node fails.
  causes: *nodeUpdate
  references:
  - {title: machine-config-operator pull request 5333, url: "https://github.com/openshift/machine-config-operator/pull/5333"}
  - {title: Update risk OSUpdateFailureDueToImagePullPolicy, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.20.0-OSUpdateFailureDueToImagePullPolicy.yaml"}
  examples:
    match: "failed to update OS from local storage: quay.io/os@sha256:aa: error running rpm-ostree rebase --experimental ostree-unverified-image:containers-storage:quay.io/os@sha256:aa: Running image containers-storage:quay.io/os@sha256:aa is rejected by policy."
    noMatch: "failed to update OS from local storage: quay.io/os@sha256:aa: No space left on device"

- id: bug/grub-fails-on-old-boot-image
  title: A node that was installed with OpenShift 4.2 or earlier cannot write its boot configuration
  pastTitle: A node that was installed with OpenShift 4.2 or earlier could not write its boot configuration
  severity: critical
  bug:
    id: OCPBUGS-52485
    fixedIn: [{release: 4.19.9}]
  versions: ">=4.19.0"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: "Bootloader write config: grub2-mkconfig"
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: "Bootloader write config: grub2-mkconfig"
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: "Bootloader write config: grub2-mkconfig"
    window: 15m
  - journal: {unit: ostree-finalize-staged}
    literals: "Bootloader write config: grub2-mkconfig"
  explanation: >-
    Nodes from the boot images of 4.1 and 4.2 generate their GRUB configuration with grub2-mkconfig, which cannot read the composefs root file
    system of 4.19. The new operating system image is not activated, and the node boots the old one.
  causes: *nodeUpdate
  references:
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  - {title: Update risk OldBootImagesComposeFSvsGrubProbe, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.4-OldBootImagesComposeFSvsGrubProbe.yaml"}
  - {title: ostree issue 3198, url: "https://github.com/ostreedev/ostree/issues/3198"}
  examples:
    match: "error: Bootloader write config: grub2-mkconfig: Child process exited with code 1"
    noMatch: "error: Installing kernel: No space left on device"

- id: bug/cloud-ca-bundle-lacks-newline
  title: The Machine Config Daemon rejects the cloud provider's CA bundle that it wrote itself
  pastTitle: The Machine Config Daemon rejected the cloud provider's CA bundle that it wrote itself
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-25245
    fixedIn: [{release: 4.15.0, id: OCPBUGS-25424}]
  versions: ">=4.14.0"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: cloud-config/ca-bundle.pem
    regexp: content mismatch for file
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: cloud-config/ca-bundle.pem
    regexp: content mismatch for file
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: cloud-config/ca-bundle.pem
    regexp: content mismatch for file
    window: 15m
  explanation: >-
    The daemon writes the CA bundle without its final newline, and then finds that the file differs from the rendered configuration. A manual
    change to the file gives the same message.
  causes: *nodeUpdate
  references:
  - {title: machine-config-operator pull request 4077, url: "https://github.com/openshift/machine-config-operator/pull/4077"}
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: 'unexpected on-disk state validating against rendered-worker-1a2b: content mismatch for file "/etc/kubernetes/static-pod-resources/configmaps/cloud-config/ca-bundle.pem"'
    noMatch: content mismatch for file "/etc/chrony.conf"

- id: bug/layered-image-skips-kernel-arguments
  title: Kernel arguments are not applied to nodes that use on-cluster layering
  pastTitle: Kernel arguments were not applied to nodes that used on-cluster layering
  severity: critical
  bug:
    id: OCPBUGS-34647
    fixedIn: [{release: 4.17.1, id: OCPBUGS-42081}, {release: 4.18.0}]
  versions: ">=4.16.0"
  match:
  - object:
      kind: Node
      cel: object.metadata.annotations["machineconfiguration.openshift.io/state"] == "Degraded"
      evidence: [metadata, annotations, machineconfiguration.openshift.io/reason]
    literals: missing expected kernel arguments
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: missing expected kernel arguments
  - log: {namespace: openshift-machine-config-operator, container: machine-config-daemon}
    literals: missing expected kernel arguments
    window: 15m
  corroborate:
  - object:
      kind: MachineOSConfig.machineconfiguration.openshift.io
      cel: has(object.spec.machineConfigPool)
      evidence: spec.machineConfigPool.name
  explanation: >-
    When it updates a node to an image that was built in the cluster, the Machine Config Daemon leaves out changes to the kernel arguments.
    After the reboot, it finds them missing and marks the node as degraded.
  causes: *nodeUpdate
  references:
  - {title: machine-config-operator pull request 4595, url: "https://github.com/openshift/machine-config-operator/pull/4595"}
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match:
      text: "missing expected kernel arguments: [nosmt]"
      objects: >-
        {apiVersion: machineconfiguration.openshift.io/v1alpha1, kind: MachineOSConfig, metadata: {name: worker}, spec: {machineConfigPool:
        {name: worker}}}
    noMatch: "missing expected kernel arguments: [nosmt]"

- id: bug/layered-image-pull-secret-unused
  title: Nodes cannot pull their layered image because the pull secret of the MachineOSConfig is not used
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-33913
    fixedIn:
    - {release: 4.16.1, id: OCPBUGS-34261}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  match:
  - condition: {kind: MachineConfigPool, type: NodeDegraded, status: "True"}
    literals: [unauthorized, authentication required]
    regexp: rpm-ostree rebase
  corroborate:
  - object:
      kind: MachineOSConfig.machineconfiguration.openshift.io
      cel: object.spec.buildOutputs.currentImagePullSecret.name != ""
      evidence: spec.buildOutputs.currentImagePullSecret.name
  explanation: >-
    The machine config daemon ignores currentImagePullSecret, so it can pull an image that was built on the cluster only if the global pull
    secret gives access to it.
  causes: [mco/os-update-failed, mco/node-degraded, mco/pool-degraded]
  references:
  - {title: "The fix: machine-config-operator#4395", url: "https://github.com/openshift/machine-config-operator/pull/4395"}
  examples:
    match:
      text: 'Node worker-0 is reporting: "failed to update OS to registry.example.com/os:latest: error running rpm-ostree rebase: authentication required"'
      objects: |
        {apiVersion: machineconfiguration.openshift.io/v1alpha1, kind: MachineOSConfig, metadata: {name: worker, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {buildOutputs: {currentImagePullSecret: {name: os-pull}}}}
    noMatch:
      text: 'Node worker-0 is reporting: "failed to update OS to registry.example.com/os:latest: error running rpm-ostree rebase: no space left on device"'
      objects: |
        {apiVersion: machineconfiguration.openshift.io/v1alpha1, kind: MachineOSConfig, metadata: {name: worker, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {buildOutputs: {currentImagePullSecret: {name: os-pull}}}}
