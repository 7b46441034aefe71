# Known bugs of OVN-Kubernetes, of OpenShift SDN and the migration from it, and of egress IP addresses and IPsec.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/ovn-localnet-without-subnets
  title: The OVN control plane does not start because a localnet network has no subnets
  pastTitle: The OVN control plane did not start because a localnet network had no subnets
  severity: critical
  bug:
    id: OCPBUGS-44195
    fixedIn: [{release: 4.17.7, id: OCPBUGS-43454}, {release: 4.18.0}]
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-cluster-manager}
    literals: no cluster network controller to manage topology
    regexp: failed to sync network
  explanation: >-
    A localnet NetworkAttachmentDefinition without subnets is valid, and is common with virtual machines. At startup, the cluster manager
    takes it for an error and exits, so the network operator cannot finish an update.
  affects: &network [{kind: ClusterOperator, name: network}]
  causes: &podNetwork [workload/crash-loop, logs/recent-crash, network/rollout-hung, network/plugin-not-ready,
    network/multus-default-network-not-ready, network/ovn-pod-annotation-timeout, network/ovn-node-gateway-setup-failed, node/not-ready,
    common/pod-network]
  references:
  - {title: ovn-kubernetes commit a5ac6a33472d, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/a5ac6a33472d"}
  - {title: Update risk OVNLocalnetWithNoSubnets, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.17.6-OVNLocalnetWithNoSubnets.yaml"}
  examples:
    match:
    - "failed to sync network vlan-10: failed to create network vlan-10: no cluster network controller to manage topology"
    - objects: >-
        {apiVersion: v1, kind: Pod, metadata: {name: ovnkube-x7k2p, namespace: openshift-ovn-kubernetes}, status: {containerStatuses: [{name:
        ovnkube-cluster-manager, ready: false, lastState: {terminated: {exitCode: 1, message: "failed to sync network vlan-10: failed to
        create network vlan-10: no cluster network controller to manage topology"}}}]}}
    noMatch: "failed to sync network vlan-10: failed to start network vlan-10: context canceled"

- id: bug/ovn-several-cluster-networks
  title: OVN-Kubernetes does not start because the cluster has several pod networks of one IP family
  pastTitle: OVN-Kubernetes did not start because the cluster had several pod networks of one IP family
  severity: critical
  bug:
    id: OCPBUGS-49994
    fixedIn: [{release: 4.18.9, id: OCPBUGS-54671}, {release: 4.19.0}]
  versions: ">=4.18.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: [no-reroute pod policies, no-reroute service policies]
    regexp: found multiple results
  explanation: >-
    The egress IP controller expects one routing policy for each IP family, but there is one for each entry of clusterNetwork.
    ovnkube-controller exits, new pods get no network on its node, and an update cannot finish.
  affects: *network
  causes: *podNetwork
  references:
  - {title: ovn-kubernetes commit 27033e321c7e, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/27033e321c7e"}
  - {title: Update risk OVNWithMultipleClusterNetworks, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.8-OVNWithMultipleClusterNetworks.yaml"}
  examples:
    match: "failed to initialize networks cluster logical router egress policies for the default network: unable to create IPv4 no-reroute pod policies, err: error creating logical router policy on router ovn_cluster_router: unexpectedly found multiple results for provided predicate"
    noMatch: "failed to initialize networks cluster logical router egress policies for the default network: unable to create IPv4 no-reroute pod policies, err: error creating logical router policy on router ovn_cluster_router: context deadline exceeded"

- id: bug/ovn-service-of-deleted-network
  title: OVN-Kubernetes does not start because a namespace has a Service but no longer has its primary network
  pastTitle: OVN-Kubernetes did not start because a namespace had a Service but no longer had its primary network
  severity: critical
  bug:
    id: OCPBUGS-57318
    fixedIn: [{release: 4.18.20}]
  versions: ">=4.18.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: gateway sync services failed
    regexp: invalid primary network state
  explanation: >-
    The primary user-defined network of a namespace was deleted while a Service remained in it. When ovnkube-controller next restarts, it
    fails on that Service and exits, so new pods get no network on its node.
  affects: *network
  causes: *podNetwork
  references:
  - {title: ovn-kubernetes commit b7c353c4deec, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/b7c353c4deec"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: 'gateway sync services failed: invalid primary network state for namespace "shop": a valid primary user defined network or network attachment definition custom resource, and required namespace label "k8s.ovn.org/primary-user-defined-network" must both be present'
    noMatch: 'failed to add pod shop/web-1: invalid primary network state for namespace "shop": a valid primary user defined network or network attachment definition custom resource, and required namespace label "k8s.ovn.org/primary-user-defined-network" must both be present'

- id: bug/ovn-policy-port-without-protocol
  title: OVN-Kubernetes crashes on a MultiNetworkPolicy that has a port without a protocol
  pastTitle: OVN-Kubernetes crashed on a MultiNetworkPolicy that had a port without a protocol
  severity: critical
  bug:
    id: OCPBUGS-52480
    fixedIn: [{release: 4.16.43, id: OCPBUGS-56242}, {release: 4.17.31}]
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: (*gressPolicy).addPortPolicy
  explanation: >-
    The API server fills in TCP for a NetworkPolicy, but not for a MultiNetworkPolicy. ovnkube-controller crashes when it reads the missing
    protocol.
  remedy: Set the protocol of every port in the MultiNetworkPolicies. Use TCP where none was given.
  commands: [oc get multi-networkpolicies -A -o yaml]
  affects: *network
  causes: *podNetwork
  references:
  - {title: ovn-kubernetes pull request 5004, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/pull/5004"}
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: github.com/ovn-org/ovn-kubernetes/go-controller/pkg/ovn.(*gressPolicy).addPortPolicy(0xc004a1e000, 0xc0031f2d80)
    noMatch: Adding network policy shop/allow-web

- id: bug/ovn-egress-firewalls-load-too-slowly
  title: OVN-Kubernetes does not start because it cannot load all EgressFirewalls in time
  pastTitle: OVN-Kubernetes did not start because it could not load all EgressFirewalls in time
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-48121
    fixedIn: [{release: 4.16.43}]
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: error in syncing cache for *v1.EgressFirewall
    while: unhealthy
  explanation: >-
    ovnkube-controller allows 20 seconds to list all EgressFirewalls, which is not enough when there are thousands. It exits and tries again.
    A slow or unreachable API server gives the same error.
  affects: *network
  causes: *podNetwork
  references:
  - {title: ovn-kubernetes commit c57e83c96b2f, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/c57e83c96b2f"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: error in syncing cache for *v1.EgressFirewall informer
    noMatch: error in syncing cache for *v1.Pod informer

- id: bug/ovn-needs-cgroup-v2
  title: OVN-Kubernetes does not start on a node that uses cgroup v1
  pastTitle: OVN-Kubernetes did not start on a node that used cgroup v1
  severity: critical
  bug:
    id: OCPBUGS-50513
    fixedIn: [{release: 4.18.0}]
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: failed to find kubelet cgroup path
  explanation: >-
    To isolate user-defined networks from the host, ovnkube-controller looks for the cgroup of the kubelet. It does not find it under cgroup
    v1, and exits.
  affects: *network
  causes: *podNetwork
  references:
  - {title: ovn-kubernetes commit 44d5a694804f, url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/44d5a694804f"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: "failed to find kubelet cgroup path: %!w(<nil>)"
    noMatch: "failed to setup UDN host isolation: could not setup nftables rules"

- id: bug/ovn-ignores-custom-transit-subnet
  title: OVN-Kubernetes checks the default transit switch subnet in place of the configured one
  pastTitle: OVN-Kubernetes checked the default transit switch subnet in place of the configured one
  severity: critical
  bug:
    id: OCPBUGS-43740
    fixedIn: [{release: 4.18.0}]
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: transit switch subnet "100.88.0.0/16"
    regexp: overlaps
  corroborate:
  - object:
      kind: Network.operator.openshift.io
      cel: object.spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalTransitSwitchSubnet != "100.88.0.0/16"
      evidence: spec.defaultNetwork.ovnKubernetesConfig.ipv4.internalTransitSwitchSubnet
  explanation: >-
    The network operator does not pass internalTransitSwitchSubnet to the ovnkube-node pods. They find that the default, 100.88.0.0/16,
    overlaps another network of the cluster, and exit.
  affects: *network
  causes: *podNetwork
  references:
  - {title: cluster-network-operator pull request 2549, url: "https://github.com/openshift/cluster-network-operator/pull/2549"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      text: 'illegal network configuration: transit switch subnet "100.88.0.0/16" overlaps cluster subnet "100.88.0.0/14"'
      objects: >-
        {apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {defaultNetwork: {ovnKubernetesConfig: {ipv4:
        {internalTransitSwitchSubnet: 100.70.0.0/16}}}}}
    noMatch: 'illegal network configuration: transit switch subnet "100.88.0.0/16" overlaps cluster subnet "100.88.0.0/14"'

- id: bug/ipsec-library-missing-on-rhel
  title: The IPsec pod crashes on RHEL workers because a shared library is missing
  pastTitle: The IPsec pod crashed on RHEL workers because a shared library was missing
  severity: critical
  bug:
    id: OCPBUGS-52951
    fixedIn: [{release: 4.17.24}]
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, pod: ovn-ipsec-host-*, container: ovn-ipsec}
    literals: error while loading shared libraries
  explanation: >-
    The pod runs libreswan programs of the host inside its container. On a RHEL worker, they need a library that the container does not have,
    so IPsec is not configured on that node.
  affects: *network
  causes: [workload/crash-loop, network/rollout-hung]
  references:
  - {title: cluster-network-operator pull request 2654, url: "https://github.com/openshift/cluster-network-operator/pull/2654"}
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: "/usr/libexec/ipsec/addconn: error while loading shared libraries: libunbound.so.2: cannot open shared object file: No such file or directory"
    noMatch: + /usr/libexec/ipsec/addconn --config /etc/ipsec.conf --checkconfig

- id: bug/azure-egress-ip-controller-panics
  title: The controller that assigns egress IP addresses on Azure crashes
  pastTitle: The controller that assigns egress IP addresses on Azure crashed
  severity: critical
  bug:
    id: OCPBUGS-73750
    fixedIn: [{release: 4.18.32}]
  platforms: [Azure]
  match:
  - log: {namespace: openshift-cloud-network-config-controller}
    literals: cloudprovider.(*Azure).
    regexp: \.\(\*Azure\)\.(Assign|Release|Get|get)
  explanation: >-
    The controller reads optional fields of the answers from Azure without checking that they are present. It crashes, and egress IP addresses
    are not assigned to nodes.
  causes: [workload/crash-loop, logs/recent-crash]
  causesAnywhere: [network/egressip-unassigned]
  references:
  - {title: cloud-network-config-controller pull request 199, url: "https://github.com/openshift/cloud-network-config-controller/pull/199"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: github.com/openshift/cloud-network-config-controller/pkg/cloudprovider.(*Azure).AssignPrivateIP(0xc0004a6000, {0xc000712040, 0x10, 0x10}, 0xc000830000)
    noMatch: github.com/openshift/cloud-network-config-controller/pkg/cloudprovider.(*Azure).initCredentials(0xc0004a6000)

- id: bug/migration-refuses-feature-settings
  title: The network operator refuses a step of its own live migration because spec.migration.features is set
  pastTitle: The network operator refused a step of its own live migration because spec.migration.features was set
  severity: critical
  bug:
    id: OCPBUGS-56195
    fixedIn: [{release: 4.15.53, id: OCPBUGS-56649}, {release: 4.16.42}]
  versions: ">=4.15.0"
  match:
  - condition: {kind: ClusterOperator, name: network, type: Degraded, status: "True"}
    literals: cannot change migration network type after migration
  - log: {namespace: openshift-network-operator, container: network-operator}
    literals: cannot change migration network type after migration
    window: 15m
  corroborate:
  - object:
      kind: Network.operator.openshift.io
      cel: has(object.spec.migration.features)
      evidence: spec.migration.features
  explanation: >-
    When spec.migration.features is set, the operator takes its own change of the migration settings for an unsafe change by a user. The live
    migration from OpenShift SDN to OVN-Kubernetes does not proceed.
  affects: *network
  causes: [network/unsafe-config-change, operator/degraded]
  references:
  - {title: cluster-network-operator pull request 2715, url: "https://github.com/openshift/cluster-network-operator/pull/2715"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      text: "Not applying unsafe configuration change: invalid configuration: [cannot change migration network type after migration has started]. Use 'oc edit network.operator.openshift.io cluster' to undo the change."
      objects: "{apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {migration: {features: {egressIP: false}}}}"
    noMatch:
      text: "Not applying unsafe configuration change: invalid configuration: [cannot change migration network type after migration has started]. Use 'oc edit network.operator.openshift.io cluster' to undo the change."
      objects: "{apiVersion: operator.openshift.io/v1, kind: Network, metadata: {name: cluster}, spec: {migration: {networkType: OVNKubernetes}}}"

- id: bug/migration-rollback-fails-on-egress-ip
  title: The rollback to OpenShift SDN cannot convert the egress IP addresses
  pastTitle: The rollback to OpenShift SDN could not convert the egress IP addresses
  severity: critical
  bug:
    id: OCPBUGS-53317
    fixedIn: [{release: 4.16.40}]
  match:
  - log: {namespace: openshift-network-operator, container: network-operator}
    literals: Could not migrate EgressIP CRs
    regexp: unexpected end of JSON input
  explanation: >-
    To convert egress IP addresses, the network operator reads a node annotation that exists only on cloud platforms. Elsewhere the conversion
    fails, and the rollback does not finish.
  affects: *network
  causes: [operator/degraded, operator/stuck-progressing]
  references:
  - {title: cluster-network-operator pull request 2673, url: "https://github.com/openshift/cluster-network-operator/pull/2673"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: "Could not migrate EgressIP CRs: unexpected end of JSON input"
    noMatch: "Could not migrate EgressIP CRs: context deadline exceeded"

- id: bug/migration-repeats-mtu-step
  title: The live migration to OVN-Kubernetes repeats its MTU step while a pool is paused
  pastTitle: The live migration to OVN-Kubernetes repeated its MTU step while a pool was paused
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-44338
    fixedIn: [{release: 4.16.28}]
  versions: ">=4.15.0"
  match:
  - log: {namespace: openshift-network-operator, container: network-operator}
    literals: "step-2: apply routable MTU"
    window: 6h
  corroborate:
  - object:
      kind: MachineConfigPool
      cel: object.spec.paused
      evidence: spec.paused
  explanation: >-
    While a MachineConfigPool is paused, the step that switches the network plugin cannot finish. The network operator then returns to the MTU
    step, so the nodes of the other pools reboot again and again.
  affects: *network
  causes: [operator/stuck-progressing]
  causesAnywhere: [mco/pool-paused]
  references:
  - {title: cluster-network-operator pull request 2565, url: "https://github.com/openshift/cluster-network-operator/pull/2565"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match:
      text: "step-2: apply routable MTU: 1400"
      objects: "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: infra}, spec: {paused: true}}"
    noMatch:
      text: "step-2: apply routable MTU: 1400"
      objects: "{apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfigPool, metadata: {name: infra}, spec: {paused: false}}"

- id: bug/sdn-duplicates-iptables-rule
  title: OpenShift SDN updates its Service rules slowly
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-42159
    fixedIn: [{release: 4.16.15}]
  versions: ">=4.15.0"
  match:
  - alert: {name: NodeProxyApplySlow}
  explanation: >-
    At every synchronization, OpenShift SDN adds another copy of an iptables rule for the default router. The rule set grows, and changes to
    Services take longer and longer to apply. A very large number of Services raises the same alert.
  remedy: Check whether the output of iptables-save on the node has many identical rules for openshift-ingress/router-default.
  references:
  - {title: sdn pull request 633, url: "https://github.com/openshift/sdn/pull/633"}
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: OpenShift SDN pod sdn-x7k2p on node worker-1 is taking too long to update proxy rules for services.
    noMatch: {text: OpenShift SDN pod sdn-x7k2p on node worker-1 is taking too long to update proxy rules for services., status: pending}

- id: bug/egress-firewall-waits-after-failed-lookup
  title: An EgressFirewall rule for {{domain|a DNS name}} is not refreshed for 30 minutes after a bad DNS answer
  pastTitle: An EgressFirewall rule for {{domain|a DNS name}} was not refreshed for 30 minutes after a bad DNS answer
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-78094
    fixedIn:
    - {release: 4.18.39, id: OCPBUGS-83567}
    - {release: 4.19.29, id: OCPBUGS-82032}
    - {release: 4.20.18, id: OCPBUGS-79537}
    - {release: 4.21.9}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-ovn-kubernetes, container: ovnkube-controller}
    literals: [invalid TTL value for domain, IPv4 or IPv6 addr not found for domain]
    regexp: 'for domain: "(?P<domain>[^"]+)"'
  explanation: >-
    If a lookup fails or its answer has a TTL of 0, OVN-Kubernetes waits 30 minutes before it asks again. Until then, the rule does not
    match the current addresses of the name. A name that does not exist gives the same error.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: ovn-kubernetes commit 1d5ee82ff", url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/1d5ee82ff"}
  examples:
    match: 'invalid TTL value for domain: "api.example.com", err: <nil>, defaulting ttl=30m0s'
    noMatch: 'DNS value not found in dnsMap for domain: "api.example.com"'

- id: bug/egress-firewall-remembers-deleted-nodes
  title: EgressFirewalls keep a managedFields entry for every deleted node
  severity: info
  role: hint
  bug:
    id: OCPBUGS-62262
    fixedIn:
    - {release: 4.18.31, id: OCPBUGS-66140}
    - {release: 4.19.22, id: OCPBUGS-66139}
    - {release: 4.20.8, id: OCPBUGS-65514}
    - {release: 4.21.1}
  match:
  - object:
      kind: EgressFirewall.k8s.ovn.org
      cel: object.metadata.managedFields.filter(f, size(f.fieldsV1) == 1 && "f:status" in f.fieldsV1 && size(f.fieldsV1["f:status"]) == 0).size() >= 3
      evidence: metadata.name
    literals: f:status
  explanation: >-
    When a node is deleted, OVN-Kubernetes empties its entry but does not remove it. On a cluster that often replaces nodes, these objects
    grow and take up space in etcd.
  references:
  - {title: "The fix: ovn-kubernetes commit e3863d931", url: "https://github.com/ovn-kubernetes/ovn-kubernetes/commit/e3863d931"}
  examples:
    match:
      objects: |
        {apiVersion: k8s.ovn.org/v1, kind: EgressFirewall, metadata: {name: default, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", managedFields: [{manager: worker-0, fieldsV1: {"f:status": {}}}, {manager: worker-1, fieldsV1: {"f:status": {}}}, {manager: worker-2, fieldsV1: {"f:status": {}}}]}}
    noMatch:
      objects: |
        {apiVersion: k8s.ovn.org/v1, kind: EgressFirewall, metadata: {name: default, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z", managedFields: [{manager: worker-0, fieldsV1: {"f:status": {"f:messages": {}}}}, {manager: worker-1, fieldsV1: {"f:status": {"f:messages": {}}}}, {manager: worker-2, fieldsV1: {"f:status": {"f:messages": {}}}}]}}

- id: bug/coredns-cannot-update-name-resolvers
  title: CoreDNS has no permission to record the addresses of the DNS names in EgressFirewalls
  pastTitle: CoreDNS had no permission to record the addresses of the DNS names in EgressFirewalls
  severity: warning
  bug:
    id: OCPBUGS-33750
    fixedIn:
    - {release: 4.16.7, id: OCPBUGS-37078}
    - {release: 4.17.0}
  match:
  - log: {namespace: openshift-dns, container: dns}
    literals: resource "dnsnameresolvers
    regexp: cannot (get|patch) resource
  explanation: The role of CoreDNS lacks the permissions to get and patch DNSNameResolver objects, so those requests fail and are repeated.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: cluster-dns-operator#419", url: "https://github.com/openshift/cluster-dns-operator/pull/419"}
  examples:
    match: 'dnsnameresolvers.network.openshift.io "dns-7c9f" is forbidden: User "system:serviceaccount:openshift-dns:dns" cannot get resource "dnsnameresolvers" in API group "network.openshift.io"'
    noMatch: 'dnsnameresolvers.network.openshift.io "dns-7c9f" is forbidden: User "system:serviceaccount:openshift-dns:dns" cannot list resource "dnsnameresolvers" in API group "network.openshift.io"'
