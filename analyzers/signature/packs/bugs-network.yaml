# Known bugs of secondary networks and of the network configuration of nodes.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/multus-rejects-old-cni-version
  title: Multus does not start with a third-party network plugin that uses CNI 0.3.1
  pastTitle: Multus did not start with a third-party network plugin that used CNI 0.3.1
  severity: critical
  bug:
    id: OCPBUGS-86033
    fixedIn: [{release: 4.22.6}]
  versions: ">=4.22.3"
  match:
  - log: {namespace: openshift-multus, container: kube-multus}
    literals: while top level cni version is 1.1.0
  explanation: >-
    Multus is configured for version 1.1.0 of the CNI specification, and rejects a primary plugin that declares a version below 0.4.0. Only
    pods on the host network can start.
  affects: &network [{kind: ClusterOperator, name: network}]
  causes: [workload/crash-loop, logs/recent-crash, network/rollout-hung, network/plugin-not-ready, network/multus-default-network-not-ready,
    network/ovn-pod-annotation-timeout, network/ovn-node-gateway-setup-failed, node/not-ready, common/pod-network]
  references:
  - {title: Update risk MultusCniVersionThirdPartyCniBreak, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.22.5-MultusCniVersionThirdPartyCniBreak.yaml"}
  - {title: cluster-network-operator pull request 3042, url: "https://github.com/openshift/cluster-network-operator/pull/3042"}
  - {title: Tigera operator issue 4969, url: "https://github.com/tigera/operator/issues/4969"}
  examples:
    match: "[error] failed to create the configuration manager for the primary CNI plugin: failed to load the primary CNI configuration as a multus delegate with error 'delegate cni version is 0.3.1 while top level cni version is 1.1.0'"
    noMatch: "[error] failed to create the configuration manager for the primary CNI plugin: failed to find the cluster master CNI plugin"

- id: bug/multus-rejects-bracketed-host
  title: Multus rejects the API address in the kubeconfig that 4.13 wrote
  pastTitle: Multus rejected the API address in the kubeconfig that 4.13 wrote
  severity: critical
  bug:
    id: OCPBUGS-85381
    fixedIn: [{release: 4.14.67}]
  versions: ">=4.14.64"
  match:
  - event: {reason: FailedCreatePodSandBox, kind: Pod}
    literals: host must be a URL or a host:port pair
    regexp: https://\[[a-z]
  - log: {namespace: openshift-multus, container: kube-multus}
    literals: host must be a URL or a host:port pair
    regexp: https://\[[a-z]
  explanation: >-
    OpenShift 4.13 wrote the host name of the API server in square brackets, which newer builds of Multus do not accept. New pods get no
    network, so the update from 4.13 cannot finish.
  affects: *network
  causes: [workload/pod-pending, network/rollout-hung, common/pod-network]
  references:
  - {title: Update risk MultusUpgradeBlocked, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.14.66-MultusUpgradeBlocked.yaml"}
  examples:
    match: 'Multus: error getting k8s client: host must be a URL or a host:port pair: "https://[api-int.example.com]:6443"'
    noMatch: 'Multus: error getting k8s client: host must be a URL or a host:port pair: "https://"'

- id: bug/whereabouts-controller-cannot-run
  title: The whereabouts-controller cannot run, which keeps the network operator from finishing an update
  pastTitle: The whereabouts-controller could not run, which kept the network operator from finishing an update
  severity: critical
  bug:
    id: OCPBUGS-58360
    fixedIn: [{release: 4.18.22}]
  versions: ">=4.18.0"
  match:
  - container: {reason: [CreateContainerError, RunContainerError], namespace: openshift-multus}
    literals: bin/node-slice-controller
  - event: {reason: Failed, kind: Pod}
    literals: bin/node-slice-controller
  - log: {namespace: openshift-multus, pod: whereabouts-controller-*}
    literals: (*Controller).checkForMultiNadMismatch(
  explanation: >-
    The network operator deploys this controller when an additional network uses whereabouts. The image lacks its program, and a build that
    has the program crashes on a network without IP ranges.
  affects: *network
  causes: [workload/container-start-failed, workload/container-config-error, workload/crash-loop, network/rollout-hung]
  references:
  - {title: whereabouts-cni pull request 373, url: "https://github.com/openshift/whereabouts-cni/pull/373"}
  - {title: whereabouts-cni pull request 381, url: "https://github.com/openshift/whereabouts-cni/pull/381"}
  - {title: Update risk WhereaboutsControllerCreateContainerError, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.21-WhereaboutsControllerCreateContainerError.yaml"}
  examples:
    match: "container create failed: executable file `/usr/src/whereabouts/bin/node-slice-controller` not found in $PATH: No such file or directory"
    noMatch: "container create failed: executable file `/usr/bin/server` not found in $PATH: No such file or directory"

- id: bug/whereabouts-lacks-version-annotation
  title: The network operator never reports its new version because {{object|a whereabouts workload}} has no version annotation
  severity: critical
  bug:
    id: OCPBUGS-57643
    fixedIn: [{release: 4.18.24, id: OCPBUGS-60795}, {release: 4.20.0}]
  versions: ">=4.18.0"
  match:
  - object:
      kind: Deployment
      namespace: openshift-multus
      name: whereabouts-controller
      cel: '!has(object.metadata.annotations) || !("release.openshift.io/version" in object.metadata.annotations)'
      evidence: metadata.name
  - object:
      kind: DaemonSet
      namespace: openshift-multus
      name: whereabouts-token-watcher
      cel: '!has(object.metadata.annotations) || !("release.openshift.io/version" in object.metadata.annotations)'
      evidence: metadata.name
  corroborate:
  - condition: {kind: ClusterOperator, name: network, type: Progressing, status: "True"}
  - condition: {kind: ClusterVersion, type: Progressing, status: "True"}
    literals: network
  explanation: >-
    The operator counts an update as finished when all its workloads have the annotation release.openshift.io/version with the new version. It
    creates this one without the annotation, so the update waits forever.
  affects: *network
  causes: [operator/stuck-progressing, operator/version-behind]
  causesAnywhere: [cluster-version/cvo-waiting-on-operator, cluster-version/cvo-update-slow-operator, cluster-version/update-stalled]
  references:
  - {title: cluster-network-operator pull request 2782, url: "https://github.com/openshift/cluster-network-operator/pull/2782"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: whereabouts-controller, namespace: openshift-multus, annotations:
        {deployment.kubernetes.io/revision: "1"}}}
      with: "Working towards 4.18.22: 742 of 906 done (81% complete), waiting on network"
    noMatch:
      objects: >-
        {apiVersion: apps/v1, kind: Deployment, metadata: {name: whereabouts-controller, namespace: openshift-multus, annotations:
        {release.openshift.io/version: 4.18.22}}}
      with: "Working towards 4.18.22: 742 of 906 done (81% complete), waiting on network"

- id: bug/whereabouts-keeps-addresses-of-deleted-pods
  title: The whereabouts reconciler cannot release the IP addresses of deleted pods
  pastTitle: The whereabouts reconciler could not release the IP addresses of deleted pods
  severity: warning
  bug:
    id: OCPBUGS-53397
    fixedIn: [{release: 4.19.0}]
  match:
  - log: {namespace: openshift-multus, pod: whereabouts-reconciler-*}
    literals: an empty namespace may not be set
  explanation: >-
    The reconciler asks for its lock without a namespace, so it never obtains it. It repeats the error, and the addresses of deleted pods stay
    allocated.
  causes: [logs/error-flood]
  causesAnywhere: [network/whereabouts-range-exhausted]
  references:
  - {title: whereabouts-cni commit 2dd0c8fa37d7, url: "https://github.com/openshift/whereabouts-cni/commit/2dd0c8fa37d7"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "error retrieving resource lock /whereabouts: an empty namespace may not be set when a resource name is provided"
    noMatch: "error retrieving resource lock openshift-multus/whereabouts: context deadline exceeded"

- id: bug/dhcp-daemon-renews-lease-of-deleted-interface
  title: The DHCP daemon keeps trying to renew leases for interfaces that no longer exist
  pastTitle: The DHCP daemon kept trying to renew leases for interfaces that no longer existed
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45272
    fixedIn: [{release: 4.19.0}]
  match:
  - log: {namespace: openshift-multus, container: dhcp-daemon}
    literals: "interface DOWN: "
    regexp: 'failed to bring \S+ interface DOWN: (no such device|link not found)'
  explanation: >-
    When another CNI plugin removes the interface of a pod, the DHCP daemon goes on maintaining its lease. The daemon uses more and more
    threads and memory, and the node can become unresponsive.
  causes: [logs/error-flood]
  references:
  - {title: containernetworking-plugins commit 3d9ca5fa1434, url: "https://github.com/openshift/containernetworking-plugins/commit/3d9ca5fa1434"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "3f2a9c/lan/net1: failed to bring net1 interface DOWN: no such device"
    noMatch: "3f2a9c/lan/net1: lease expired, bringing interface DOWN"

- id: bug/sriov-vlan-rejected-by-kernel
  title: The kernel rejects the VLAN settings that the SR-IOV plugin sends for a virtual function
  pastTitle: The kernel rejected the VLAN settings that the SR-IOV plugin sent for a virtual function
  severity: critical
  bug:
    id: OCPBUGS-38090
    fixedIn: [{release: 4.14.35}, {release: 4.15.28}, {release: 4.16.8}]
  versions: ">=4.14.34 <4.15.0 || >=4.15.25 <4.16.0 || >=4.16.7"
  match:
  - event: {reason: FailedCreatePodSandBox, kind: Pod}
    literals: SRIOV-CNI failed to configure VF
    regexp: vlan configuration.*(invalid argument|numerical result out of range)
  explanation: >-
    The kernel of this release checks the length of the VLAN request, and older builds of the SR-IOV plugin send one of the wrong size. Pods
    with an SR-IOV interface do not start.
  remedy: Update the SR-IOV Network Operator to a build that is dated 20240826 or later.
  causes: [workload/pod-pending]
  references:
  - {title: Update risk SRIOVFailedToConfigureVF, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.16.7-SRIOVFailedToConfigureVF.yaml"}
  - {title: sriov-cni pull request 309, url: "https://github.com/k8snetworkplumbingwg/sriov-cni/pull/309"}
  examples:
    match: 'error adding container to network "sriovnet1": SRIOV-CNI failed to configure VF "failed to set vf 4 vlan configuration - id 100, qos 0 and proto 802.1q: invalid argument"'
    noMatch: 'error adding container to network "sriovnet1": SRIOV-CNI failed to configure VF "failed to set vf 4 vlan configuration - id 100, qos 0 and proto 802.1q: operation not supported"'

- id: bug/nmstate-loses-ovs-socket
  title: The NMState handler cannot reach Open vSwitch after that service was restarted
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-44596
    fixedIn: [{release: 4.19.0}]
  match:
  - condition: {kind: NodeNetworkConfigurationEnactment.nmstate.io, type: Failing, status: "True"}
    literals: not able to connect OVS daemon
  explanation: >-
    The handler mounts the socket of the Open vSwitch database as a single file, and keeps the old socket when the service restarts. Every
    policy that configures Open vSwitch then fails on that node.
  actions:
  - text: Delete the nmstate-handler pod of the affected node, so that its replacement mounts the current socket.
    risks: [restarts-pod]
  causes: [network/nmstate-policy-failed, resource/failing]
  references:
  - {title: kubernetes-nmstate pull request 1280, url: "https://github.com/nmstate/kubernetes-nmstate/pull/1280"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "Desired state contains OVS interfaces, but not able to connect OVS daemon at socket /run/openvswitch/db.sock"
    noMatch: "NmstateError: VerificationError: Verification failure: bond0.interface.mtu"

- id: bug/nmstate-service-requires-network-online
  title: nmstate.service does not run on {{node|a node}} because NetworkManager-wait-online failed
  pastTitle: nmstate.service did not run on {{node|a node}} because NetworkManager-wait-online failed
  severity: critical
  bug:
    id: OCPBUGS-61695
    fixedIn:
    - {release: 4.16.50, id: OCPBUGS-61869}
    - {release: 4.17.41, id: OCPBUGS-61859}
    - {release: 4.18.25, id: OCPBUGS-61840}
    - {release: 4.19.14, id: OCPBUGS-61835}
    - {release: 4.20.0, id: OCPBUGS-61824}
  versions: ">=4.16.46 <4.17.0 || >=4.17.38 <4.18.0 || >=4.18.22 <4.19.0 || >=4.19.8"
  match:
  - journal: {unit: nmstate}
    literals: Dependency failed for Apply nmstate on-disk state
    optional: true
  per: node
  explanation: >-
    The service requires NetworkManager-wait-online.service, which often fails on hosts with several interfaces. The network configuration of
    the node, such as a custom br-ex bridge, is then not applied.
  causes: [node/not-ready, node/status-unknown, host/unit-failed, logs/node-fatal-error]
  references:
  - {title: machine-config-operator pull request 5290, url: "https://github.com/openshift/machine-config-operator/pull/5290"}
  - {title: Update risk NMStateServiceFailure, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.13-NMStateServiceFailure.yaml"}
  examples:
    match: Dependency failed for Apply nmstate on-disk state.
    noMatch: Finished Apply nmstate on-disk state.

- id: bug/stale-br-ex-profile
  title: ovs-configuration fails on {{node|a node}} whose network was changed with NMState
  pastTitle: ovs-configuration failed on {{node|a node}} whose network was changed with NMState
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-41489
    fixedIn: [{release: 4.16.38, id: OCPBUGS-52310}, {release: 4.17.20, id: OCPBUGS-52257}, {release: 4.19.0}]
  versions: ">=4.14.0"
  match:
  - journal: {unit: ovs-configuration}
    literals: "ERROR: configure-ovs exited with error"
    while: unhealthy
  corroborate:
  - object:
      kind: NodeNetworkConfigurationPolicy.nmstate.io
      cel: has(object.spec.desiredState)
      evidence: metadata.name
  per: node
  explanation: >-
    Applying an NMState policy can save the temporary profile ovs-if-br-ex on disk. At the next boot, that copy keeps ovs-configuration from
    creating the br-ex bridge.
  remedy: Check whether the file /etc/NetworkManager/system-connections/ovs-if-br-ex.nmconnection exists on {{node|the node}}.
  causes: &bridge [node/not-ready, node/status-unknown, host/unit-failed, logs/node-fatal-error, network/ovn-node-gateway-setup-failed]
  references:
  - {title: machine-config-operator pull request 4877, url: "https://github.com/openshift/machine-config-operator/pull/4877"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      text: "ERROR: configure-ovs exited with error: 4"
      objects: "{apiVersion: nmstate.io/v1, kind: NodeNetworkConfigurationPolicy, metadata: {name: dns}, spec: {desiredState: {}}}"
    noMatch: "ERROR: configure-ovs exited with error: 4"

- id: bug/br-ex-vlan-parent-ambiguous
  title: br-ex cannot be created on {{node|a node}} because two connections have the name of its VLAN parent
  pastTitle: br-ex could not be created on {{node|a node}} because two connections had the name of its VLAN parent
  severity: critical
  bug:
    id: OCPBUGS-24356
    fixedIn: [{release: 4.16.0}]
  match:
  - journal: {unit: ovs-configuration}
    literals: is neither an UUID nor an interface name
  per: node
  explanation: >-
    The default route uses a VLAN, and two NetworkManager connections have the name of its parent interface. ovs-configuration reads the
    devices of both and builds an invalid name from them.
  causes: *bridge
  references:
  - {title: machine-config-operator pull request 4055, url: "https://github.com/openshift/machine-config-operator/pull/4055"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: bond0' is neither an UUID nor an interface name
    noMatch: + nmcli connection show bond0

- id: bug/br-ex-marker-directory-missing
  title: "{{node|A node}} does not record that its br-ex bridge is up"
  pastTitle: "{{node|A node}} did not record that its br-ex bridge was up"
  severity: warning
  bug:
    id: OCPBUGS-46072
    fixedIn: [{release: 4.19.0}]
  match:
  - journal: {unit: [NetworkManager, NetworkManager-dispatcher]}
    literals: cannot touch '/run/nodeip-configuration/br-ex-up'
    while: unhealthy
    optional: true
  per: node
  explanation: >-
    With a static address on a custom br-ex bridge, the bridge can come up before the directory /run/nodeip-configuration exists. The marker
    file is then not written, and the node does not finish booting normally.
  causes: *bridge
  references:
  - {title: machine-config-operator pull request 4798, url: "https://github.com/openshift/machine-config-operator/pull/4798"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "touch: cannot touch '/run/nodeip-configuration/br-ex-up': No such file or directory"
    noMatch: + touch /run/nodeip-configuration/br-ex-up

- id: bug/resolv-prepender-starts-too-early
  title: DNS is not configured on {{node|a node}} because on-prem-resolv-prepender started too early
  pastTitle: DNS was not configured on {{node|a node}} because on-prem-resolv-prepender started too early
  severity: warning
  bug:
    id: OCPBUGS-49436
    fixedIn: [{release: 4.19.0}]
  match:
  - journal: {unit: on-prem-resolv-prepender}
    literals: Failed to load environment files
    while: unhealthy
    optional: true
  per: node
  explanation: >-
    The service can start before NetworkManager has written its environment file. It then fails, and the resolver settings of the host stay
    incorrect.
  causes: [host/unit-failed]
  references:
  - {title: machine-config-operator pull request 4815, url: "https://github.com/openshift/machine-config-operator/pull/4815"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: "on-prem-resolv-prepender.service: Failed to load environment files: No such file or directory"
    noMatch: "on-prem-resolv-prepender.service: Deactivated successfully."

- id: bug/sriov-webhook-outlives-config
  title: The SR-IOV webhook was left behind when the default SriovOperatorConfig was deleted
  pastTitle: The SR-IOV webhook was left behind when the default SriovOperatorConfig was deleted
  severity: critical
  bug:
    id: OCPBUGS-37567
    fixedIn:
    - {release: 4.16.29, id: OCPBUGS-44727}
    - {release: 4.17.0}
    - {release: 4.18.0, id: OCPBUGS-41897}
  match:
  - condition: {kind: KubeAPIServer.operator.openshift.io, type: [ValidatingAdmissionWebhookConfigurationError, MutatingAdmissionWebhookConfigurationError], status: "True"}
    literals: service "operator-webhook-service" not found
    regexp: sriovnetwork
  - log: {namespace: openshift-kube-apiserver, container: kube-apiserver}
    literals: operator-webhook.sriovnetwork.openshift.io
    regexp: service "operator-webhook-service" not found
  corroborate:
  - log: {namespace: openshift-sriov-network-operator, container: sriov-network-operator}
    literals: default SriovOperatorConfig object not found
    window: "720h"
  explanation: >-
    Deleting the SriovOperatorConfig removes the pods and the Service of the webhook, but not its webhook configurations. The API server
    then rejects changes to SR-IOV objects, so the SriovOperatorConfig cannot be created again. The fix is in the operator, which must be
    updated as well as the cluster.
  subjects:
  - {kind: ValidatingWebhookConfiguration, name: sriov-operator-webhook-config}
  - {kind: MutatingWebhookConfiguration, name: sriov-operator-webhook-config}
  causes: [apiserver/webhook-unreachable]
  references:
  - {title: "The fix: sriov-network-operator#1033", url: "https://github.com/openshift/sriov-network-operator/pull/1033"}
  examples:
    match:
      text: 'operator-webhook.sriovnetwork.openshift.io: unable to find service operator-webhook-service.openshift-sriov-network-operator: service "operator-webhook-service" not found'
      with: default SriovOperatorConfig object not found. waiting for creation.
    noMatch:
      text: 'operator-webhook.sriovnetwork.openshift.io: unable to find service operator-webhook-service.openshift-sriov-network-operator: service "operator-webhook-service" not found'
      with: Reconciling SriovOperatorConfig

- id: bug/sriov-unbinds-infiniband-device
  title: The SR-IOV daemon removes the InfiniBand interface of {{name|a node}} when it configures virtual functions
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-53254
    fixedIn:
    - {release: 4.17.23}
  versions: ">=4.17.0"
  match:
  - object:
      kind: SriovNetworkNodeState.sriovnetwork.openshift.io
      cel: object.status.syncStatus == "Failed" && object.spec.interfaces.exists(i, has(i.linkType) && i.linkType in ["ib", "IB"])
      evidence: status.syncStatus
    literals: Failed
  explanation: >-
    For the link type InfiniBand, the daemon unbinds the driver of the physical function instead of that of the virtual function. The
    interface disappears from the node. The fix is in the operator, which must be updated as well as the cluster.
  causes: [network/sriov-sync-failed]
  references:
  - {title: "The fix: sriov-network-operator#1065", url: "https://github.com/openshift/sriov-network-operator/pull/1065"}
  examples:
    match:
      objects: |
        {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodeState, metadata: {name: worker-0, namespace: openshift-sriov-network-operator, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {interfaces: [{linkType: ib, numVfs: 4}]}, status: {syncStatus: Failed}}
    noMatch:
      objects: |
        {apiVersion: sriovnetwork.openshift.io/v1, kind: SriovNetworkNodeState, metadata: {name: worker-0, namespace: openshift-sriov-network-operator, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {interfaces: [{linkType: eth, numVfs: 4}]}, status: {syncStatus: Failed}}

- id: bug/safe-sysctls-missing-from-allowlist
  title: The tuning plugin rejects the safe sysctl {{sysctl|that a network sets}}
  pastTitle: The tuning plugin rejected the safe sysctl {{sysctl|that a network sets}}
  severity: critical
  bug:
    id: OCPBUGS-29403
    fixedIn:
    - {release: 4.16.14}
  versions: ">=4.14.0"
  match:
  - event: {kind: Pod, reason: FailedCreatePodSandBox}
    literals: Only the following sysctls are allowed
    regexp: Sysctl (?P<sysctl>net\.ipv4\.conf\.\S+\.rp_filter|net\.ipv6\.conf\.\S+\.disable_(ipv6|policy)) is not allowed
  explanation: >-
    The default list of the interface sysctls that a pod may set lacks rp_filter for IPv4, and disable_ipv6 and disable_policy for IPv6.
    Pods on a network that sets one of them do not start.
  causes: [workload/pod-pending]
  references:
  - {title: "The fix: cluster-network-operator#2273", url: "https://github.com/openshift/cluster-network-operator/pull/2273"}
  examples:
    match: "Sysctl net.ipv6.conf.IFNAME.disable_ipv6 is not allowed. Only the following sysctls are allowed: [^net.ipv4.conf.IFNAME.accept_redirects$]"
    noMatch: "Sysctl net.ipv4.conf.IFNAME.forwarding is not allowed. Only the following sysctls are allowed: [^net.ipv4.conf.IFNAME.accept_redirects$]"

- id: bug/whereabouts-token-not-renewed
  title: Whereabouts cannot assign addresses because its token has expired
  pastTitle: Whereabouts could not assign addresses because its token had expired
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-67208
    fixedIn:
    - {release: 4.18.38, id: OCPBUGS-78833}
    - {release: 4.19.26}
  versions: ">=4.18.0"
  match:
  - event: {kind: Pod, reason: FailedCreatePodSandBox}
    literals: error at storage engine
    regexp: error at storage engine.*Unauthorized
  explanation: >-
    The DaemonSet whereabouts-token-watcher should write each new service account token to the kubeconfig file on the node, but it does not.
    When the old token expires, pods on networks that use Whereabouts do not start.
  causes: [workload/pod-pending, network/multus-api-unauthorized]
  references:
  - {title: "The fix: cluster-network-operator#2940", url: "https://github.com/openshift/cluster-network-operator/pull/2940"}
  examples:
    match: 'error adding container to network "storage": error at storage engine: k8s get error: Unauthorized'
    noMatch: 'error adding container to network "storage": error at storage engine: k8s get error: context deadline exceeded'

- id: bug/multi-network-policy-updates-one-node-at-a-time
  title: The network operator updates slowly because multus-networkpolicy is replaced on one node at a time
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-61460
    fixedIn:
    - {release: 4.19.12}
  versions: ">=4.14.0"
  match:
  - condition: {kind: ClusterOperator, name: network, type: Progressing, status: "True"}
    literals: multus-networkpolicy" update is rolling out
    regexp: '\(\d\d+ out of \d+ updated'
    for: "30m"
  explanation: >-
    This DaemonSet allows only one unavailable pod, so the time that its update takes grows with the number of nodes. The update continues
    without help as long as the number of updated pods rises.
  causes: [operator/stuck-progressing, cluster-version/cvo-update-slow-operator]
  references:
  - {title: "The fix: cluster-network-operator#2794", url: "https://github.com/openshift/cluster-network-operator/pull/2794"}
  examples:
    match: DaemonSet "/openshift-multus/multus-networkpolicy" update is rolling out (41 out of 120 updated)
    noMatch: DaemonSet "/openshift-multus/multus" update is rolling out (41 out of 120 updated)

- id: bug/mtu-migration-starts-before-br-ex
  title: The MTU migration service starts before the network of {{node|a node}} is ready
  pastTitle: The MTU migration service started before the network of {{node|a node}} was ready
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-54817
    fixedIn:
    - {release: 4.16.41, id: OCPBUGS-54831}
    - {release: 4.17.28, id: OCPBUGS-54830}
    - {release: 4.18.11}
  versions: ">=4.14.0"
  match:
  - journal: {unit: mtu-migration}
    literals: no gateway interface found, cannot continue
  explanation: >-
    If NMState manages br-ex, the service does not wait for the node to get its address. It then fails, and the migration of the MTU or of
    the network plugin stops at this node.
  causes: [host/unit-failed, node/not-ready]
  references:
  - {title: "The fix: machine-config-operator#4990", url: "https://github.com/openshift/machine-config-operator/pull/4990"}
  examples:
    match: "mtu migration error: no gateway interface found, cannot continue"
    noMatch: no TARGET_MTU set, nothing to do
