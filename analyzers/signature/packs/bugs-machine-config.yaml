# Known bugs of the Machine Config Operator, its controller and its server.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/runtime-config-stale-finalizer
  title: A ContainerRuntimeConfig refers to the deleted MachineConfig {{config|of an earlier release}}, which stops the Machine Config Controller
  pastTitle: A ContainerRuntimeConfig referred to the deleted MachineConfig {{config|of an earlier release}}, which stopped the Machine Config Controller
  severity: critical
  bug:
    id: OCPBUGS-52188
    fixedIn: [{release: 4.17.25}]
  versions: ">=4.17.11"
  match:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: could not determine final runtime config
    regexp: 'error getting MachineConfig (?P<config>[\w.-]+): .*not found'
  explanation: >-
    The controller reads every MachineConfig that the finalizers of a ContainerRuntimeConfig name, and gives up when one no longer exists. It
    then does not regenerate the configuration of the container runtime, so an update cannot finish.
  remedy: Find the ContainerRuntimeConfig whose finalizers name {{config|the missing MachineConfig}}.
  commands: ["oc get containerruntimeconfig -o custom-columns=NAME:.metadata.name,FINALIZERS:.metadata.finalizers"]
  actions:
  - text: >-
      Remove only that finalizer, and do not delete the ContainerRuntimeConfig. The pools then continue their update, and their nodes reboot
      in turn.
    risks: [reboots-node]
  affects: &machineConfig [{kind: ClusterOperator, name: machine-config}]
  causes: &rendering [mco/controller-version-mismatch, mco/required-pool-not-ready, mco/pool-update-stalled, operator/degraded,
    operator/stuck-progressing, operator/version-behind]
  references:
  - {title: machine-config-operator pull request 4957, url: "https://github.com/openshift/machine-config-operator/pull/4957"}
  - {title: Update risk MCOContainerRuntimeConfigStaleFinalizer, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.17.24-MCOContainerRuntimeConfigStaleFinalizer.yaml"}
  examples:
    match: 'Error syncing image config openshift-config: failed to create the crio-default-container-runtime MC: could not determine final runtime config for pool worker: error getting MachineConfig 99-worker-generated-containerruntime-1: machineconfigs.machineconfiguration.openshift.io "99-worker-generated-containerruntime-1" not found'
    noMatch: "could not determine final runtime config for pool worker: error getting MachineConfig 99-worker-generated-containerruntime: context deadline exceeded"

- id: bug/render-waits-for-observed-generation
  title: A pool is not rendered because the controller waits for the status of {{config|a KubeletConfig or ContainerRuntimeConfig}}
  pastTitle: A pool was not rendered because the controller waited for the status of {{config|a KubeletConfig or ContainerRuntimeConfig}}
  severity: critical
  bug:
    id: OCPBUGS-52213
    fixedIn:
    - {release: 4.14.51, id: OCPBUGS-54228}
    - {release: 4.15.49, id: OCPBUGS-54176}
    - {release: 4.16.38, id: OCPBUGS-53434}
    - {release: 4.17.23, id: OCPBUGS-53186}
    - {release: 4.18.6, id: OCPBUGS-53110}
    - {release: 4.19.0}
  versions: ">=4.14.47"
  match:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: [status for KubeletConfig, status for ContainerRuntimeConfig]
    regexp: status for (?P<config>\w+ \S+) is being reported for
    minutes: 3
  explanation: >-
    Before it renders a pool, the controller waits until certain KubeletConfigs and ContainerRuntimeConfigs report their current generation.
    It selects them by their own labels, and the generation of a KubeletConfig is never reported. The pool therefore receives no new
    configuration, and an update cannot finish.
  affects: *machineConfig
  causes: *rendering
  references:
  - {title: machine-config-operator pull request 4900, url: "https://github.com/openshift/machine-config-operator/pull/4900"}
  - {title: Update risk LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.18.5-LabeledMachineConfigAndContainerRuntimeConfigBlocksMCO.yaml"}
  examples:
    match: "Error syncing machineconfigpool worker: status for KubeletConfig max-pods is being reported for 0, expecting it for 1"
    noMatch: "Error syncing machineconfigpool worker: status for ControllerConfig machine-config-controller is being reported for 4, expecting it for 5"

- id: bug/controller-panics-without-os-config
  title: The Machine Config Controller crashes on a MachineOSBuild whose MachineOSConfig was deleted
  pastTitle: The Machine Config Controller crashed on a MachineOSBuild whose MachineOSConfig was deleted
  severity: critical
  bug:
    id: OCPBUGS-33129
    fixedIn: [{release: 4.17.0}]
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: [(*Controller).addMachineOSBuild(, (*Controller).updateMachineOSBuild(]
  explanation: >-
    The controller does not check that the MachineOSConfig and the pool of a MachineOSBuild still exist, and it crashes when one is missing.
    No pool is updated while it is down.
  causes: [workload/crash-loop, logs/recent-crash]
  references:
  - {title: machine-config-operator pull request 4396, url: "https://github.com/openshift/machine-config-operator/pull/4396"}
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: github.com/openshift/machine-config-operator/pkg/controller/node.(*Controller).addMachineOSBuild(0xc000512000, {0x2a4b1c0, 0xc0007e2000})
    noMatch: github.com/openshift/machine-config-operator/pkg/controller/node.(*Controller).addNode(0xc000512000, {0x2a4b1c0, 0xc0007e2000})

- id: bug/old-machineconfignode-crd-blocks-update
  title: A MachineConfigNode CRD that is left over from 4.15 blocks the update
  pastTitle: A MachineConfigNode CRD that was left over from 4.15 blocked the update
  severity: critical
  bug:
    id: OCPBUGS-59723
    fixedIn: [{release: 4.19.10, id: OCPBUGS-60265}, {release: 4.20.0}]
  versions: ">=4.19.0"
  match:
  - condition: {kind: ClusterVersion, type: Failing, status: "True"}
    literals: machineconfignodes.machineconfiguration.openshift.io
    regexp: the object is invalid|storedVersions
  - log: {namespace: openshift-cluster-version, container: cluster-version-operator}
    literals: machineconfignodes.machineconfiguration.openshift.io
    regexp: the object is invalid|storedVersions
    window: 15m
  explanation: >-
    OpenShift 4.15 installed a preview version, v1alpha1, of this CRD on every cluster. The API server still lists it as a stored version, so
    it rejects the new CRD, which has only v1.
  affects: [{kind: ClusterVersion, name: version}]
  causes: [cluster-version/cvo-manifest-apply-failed, cluster-version/cvo-sync-failing, cluster-version/failing, cluster-version/update-stalled]
  references:
  - {title: machine-config-operator pull request 5243, url: "https://github.com/openshift/machine-config-operator/pull/5243"}
  - {title: OpenShift 4.19 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.19/release_notes/ocp-4-19-release-notes.txt"}
  examples:
    match: 'Could not update customresourcedefinition "machineconfignodes.machineconfiguration.openshift.io" (785 of 924): the object is invalid, possibly due to local cluster configuration'
    noMatch: Running sync for customresourcedefinition "machineconfignodes.machineconfiguration.openshift.io" (785 of 924)

- id: bug/crd-cleanup-job-needs-control-plane-label
  title: The update waits for a cleanup job that needs a label which the control-plane nodes lack
  severity: critical
  bug:
    id: OCPBUGS-62073
    fixedIn: [{release: 4.19.14, id: OCPBUGS-62114}, {release: 4.20.0}]
  versions: ">=4.19.10"
  match:
  - object:
      kind: Pod
      namespace: openshift-machine-config-operator
      name: machine-config-nodes-crd-cleanup-*
      cel: object.status.phase == "Pending" && !has(object.spec.nodeName) && "node-role.kubernetes.io/control-plane" in object.spec.nodeSelector
      evidence: spec.nodeSelector
  corroborate:
  - object:
      kind: Node
      cel: '"node-role.kubernetes.io/master" in object.metadata.labels && !("node-role.kubernetes.io/control-plane" in object.metadata.labels)'
      evidence: [metadata, labels, node-role.kubernetes.io/master]
    literals: node-role.kubernetes.io/master
  explanation: >-
    The job that removes an old MachineConfigNode CRD runs only on nodes with the label node-role.kubernetes.io/control-plane. Control-plane
    nodes that were installed with 4.11 or earlier do not have it.
  actions:
  - text: Add the label to the control-plane nodes.
    commands: [oc label nodes -l node-role.kubernetes.io/master node-role.kubernetes.io/control-plane=]
    risks: [changes-platform]
  causes: [workload/pod-unschedulable-placement, workload/pod-pending]
  causesAnywhere: [bug/control-plane-label-missing, bug/old-machineconfignode-crd-blocks-update]
  references:
  - {title: machine-config-operator pull request 5296, url: "https://github.com/openshift/machine-config-operator/pull/5296"}
  - {title: Update risk MachineConfigNodesV1AlphaControlPlaneLabels, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.13-MachineConfigNodesV1AlphaControlPlaneLabels.yaml"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: machine-config-nodes-crd-cleanup-29309540-cjr8r, namespace: openshift-machine-config-operator}, spec: {nodeSelector: {node-role.kubernetes.io/control-plane: ""}}, status: {phase: Pending}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: machine-config-nodes-crd-cleanup-29309540-cjr8r, namespace: openshift-machine-config-operator}, spec: {nodeSelector: {node-role.kubernetes.io/control-plane: ""}}, status: {phase: Pending}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/control-plane: ""}}}

- id: bug/control-plane-label-missing
  title: Control-plane nodes lack the label node-role.kubernetes.io/control-plane
  severity: info
  role: risk
  bug:
    id: OCPBUGS-58180
    fixedIn: [{release: 4.16.52, id: OCPBUGS-63553}, {release: 4.17.43, id: OCPBUGS-63540}, {release: 4.18.26, id: OCPBUGS-62321}, {release: 4.20.0}]
  versions: ">=4.16.0"
  match:
  - object:
      kind: Node
      cel: '"node-role.kubernetes.io/master" in object.metadata.labels && !("node-role.kubernetes.io/control-plane" in object.metadata.labels)'
      evidence: [metadata, labels, node-role.kubernetes.io/master]
    literals: node-role.kubernetes.io/master
  corroborate:
  - object:
      kind: ClusterVersion
      cel: object.status.history.exists(h, h.version.matches("^4[.]([0-9]|1[01])[.]"))
      evidence: status.desired.version
  explanation: >-
    Control-plane nodes that were installed with 4.11 or earlier have only the master role, and updates do not add the newer label. Pods that
    select that label cannot run on {{subjects|these nodes}}.
  references:
  - {title: machine-config-operator pull request 5376, url: "https://github.com/openshift/machine-config-operator/pull/5376"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}}
        ---
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version}
        status: {desired: {version: 4.18.25}, history: [{version: 4.18.25, state: Completed}, {version: 4.10.3, state: Completed}]}
    noMatch:
    - objects: |
        {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: "", node-role.kubernetes.io/control-plane: ""}}}
        ---
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version}
        status: {desired: {version: 4.18.25}, history: [{version: 4.18.25, state: Completed}, {version: 4.10.3, state: Completed}]}
    - objects: |
        {apiVersion: v1, kind: Node, metadata: {name: master-0, labels: {node-role.kubernetes.io/master: ""}}}
        ---
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version}
        status: {desired: {version: 4.18.26}, history: [{version: 4.18.26, state: Completed}, {version: 4.10.3, state: Completed}]}

- id: bug/new-node-blocks-minor-update
  title: The machine-config operator blocks minor updates while a new node joins
  severity: info
  confidence: suspected
  role: hint
  bug:
    id: OCPBUGS-56517
    fixedIn: [{release: 4.16.52, id: OCPBUGS-57423}, {release: 4.17.34, id: OCPBUGS-57135}, {release: 4.18.18}]
  versions: ">=4.16.0"
  match:
  - condition: {kind: ClusterOperator, name: machine-config, type: Upgradeable, status: "False", reason: PoolUpdating}
  corroborate:
  - object:
      kind: Node
      cel: now - timestamp(object.metadata.creationTimestamp) < duration("30m")
      evidence: metadata.creationTimestamp
  explanation: >-
    The operator counts a pool as updating while a new node joins it, and reports that the cluster cannot be updated. The condition clears
    when the node is ready.
  references:
  - {title: machine-config-operator pull request 5119, url: "https://github.com/openshift/machine-config-operator/pull/5119"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      text: One or more machine config pools are updating, please see `oc get mcp` for further details
      objects: '{apiVersion: v1, kind: Node, metadata: {name: worker-1, creationTimestamp: "2026-03-04T11:55:00Z"}}'
    noMatch:
      text: One or more machine config pools are updating, please see `oc get mcp` for further details
      objects: '{apiVersion: v1, kind: Node, metadata: {name: worker-1, creationTimestamp: "2025-03-04T11:55:00Z"}}'

- id: bug/drain-of-uncordoned-node
  title: "{{node|A node}} was uncordoned during its drain, so evicted pods keep returning to it"
  severity: warning
  bug:
    id: OCPBUGS-60537
    fixedIn: [{release: 4.18.26, id: OCPBUGS-62637}, {release: 4.19.16, id: OCPBUGS-62003}, {release: 4.20.0, id: OCPBUGS-61516}]
  match:
  - object:
      kind: Node
      cel: >-
        !has(object.spec.unschedulable) && object.metadata.annotations["machineconfiguration.openshift.io/desiredDrain"].startsWith("drain-")
        && object.metadata.annotations["machineconfiguration.openshift.io/desiredDrain"] !=
        object.metadata.annotations["machineconfiguration.openshift.io/lastAppliedDrain"]
      evidence: [metadata, annotations, machineconfiguration.openshift.io/desiredDrain]
  corroborate:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: [Drain failed. Waiting, Drain has been failing]
    window: 15m
  per: node
  explanation: >-
    The Machine Config Controller cordons a node only once, at the start of a drain. If a person or a tool uncordons it, the scheduler places
    pods on it while the controller evicts them, and the drain takes much longer.
  causes: [mco/pool-update-stalled, mco/node-degraded]
  references:
  - {title: machine-config-operator pull request 5322, url: "https://github.com/openshift/machine-config-operator/pull/5322"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match:
      objects: >-
        {apiVersion: v1, kind: Node, metadata: {name: worker-1, annotations: {machineconfiguration.openshift.io/desiredDrain:
        drain-rendered-worker-2b, machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-1a}}, spec: {}}
      with: "node worker-1: Drain failed. Waiting 1 minute then retrying. Error message from drain: global timeout reached: 1m30s"
    noMatch:
      objects: >-
        {apiVersion: v1, kind: Node, metadata: {name: worker-1, annotations: {machineconfiguration.openshift.io/desiredDrain:
        drain-rendered-worker-2b, machineconfiguration.openshift.io/lastAppliedDrain: uncordon-rendered-worker-1a}}, spec: {unschedulable:
        true}}
      with: "node worker-1: Drain failed. Waiting 1 minute then retrying. Error message from drain: global timeout reached: 1m30s"

- id: bug/config-server-certificate-lacks-address
  title: New Machines reject the certificate of the Machine Config Server
  pastTitle: New Machines rejected the certificate of the Machine Config Server
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-59780
    fixedIn: [{release: 4.19.9, id: OCPBUGS-59978}, {release: 4.20.0}]
  versions: ">=4.19.0"
  platforms: [Azure]
  match:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-server}
    literals: "remote error: tls: bad certificate"
    count: 3
  corroborate:
  - object:
      kind: Machine.machine.openshift.io
      cel: object.status.phase == "Provisioned"
      evidence: status.phase
  explanation: >-
    On Azure Red Hat OpenShift, new Machines fetch their configuration from the IP address of the internal load balancer. The update to 4.19
    replaces the certificate of the Machine Config Server with one that lacks this address, so they never become nodes.
  causesAnywhere: [machine/provisioned-no-node]
  references:
  - {title: machine-config-operator pull request 5210, url: "https://github.com/openshift/machine-config-operator/pull/5210"}
  - {title: Update risk AROMissingInternalLBSAN, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.7-AROMissingInternalLBSAN.yaml"}
  examples:
    match:
      text: "http: TLS handshake error from 10.0.2.7:51234: remote error: tls: bad certificate"
      objects: >-
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: worker-1, namespace: openshift-machine-api}, status:
        {phase: Provisioned}}
    noMatch:
      text: "http: TLS handshake error from 10.0.2.7:51234: remote error: tls: bad certificate"
      objects: >-
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: worker-1, namespace: openshift-machine-api}, status:
        {phase: Running}}

- id: bug/boot-image-error-shows-vcenter-password
  title: The machine config controller writes the vCenter password into an error message
  pastTitle: The machine config controller wrote the vCenter password into an error message
  severity: warning
  role: risk
  bug:
    id: OCPBUGS-77354
    fixedIn:
    - {release: 4.20.16, id: OCPBUGS-77472}
    - {release: 4.21.5}
  versions: ">=4.20.0"
  match:
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: failed in govmomi.NewClient(
  - condition: {kind: ClusterOperator, name: machine-config, type: Degraded, status: "True"}
    literals: failed in govmomi.NewClient(
  explanation: >-
    When the boot image controller cannot log in to vCenter, its error contains the whole address, with the user name and the password.
    Anyone who has this log or must-gather can read them. The failed login is a separate problem.
  references:
  - {title: "The fix: machine-config-operator#5715", url: "https://github.com/openshift/machine-config-operator/pull/5715"}
  examples:
    match: "failed in getClientsFromServerURL: failed in govmomi.NewClient(https://admin:example@vcenter.example.com/sdk): ServerFaultCode: Cannot complete login due to an incorrect user name or password."
    noMatch: "failed in getClientsFromServerURL: failed in govmomi.NewClient login: ServerFaultCode: Cannot complete login due to an incorrect user name or password."

- id: bug/operators-rewrite-proxy-configmap
  title: Two operators keep rewriting the ConfigMap kube-rbac-proxy of the Machine Config Operator
  pastTitle: Two operators kept rewriting the ConfigMap kube-rbac-proxy of the Machine Config Operator
  severity: info
  role: hint
  bug:
    id: OCPBUGS-78049
    fixedIn:
    - {release: 4.20.17}
  versions: ">=4.20.0"
  match:
  - log: {namespace: openshift-cluster-version, container: cluster-version-operator}
    literals: openshift-machine-config-operator/kube-rbac-proxy due to diff
    count: 5
  explanation: >-
    The Cluster Version Operator writes this ConfigMap with a final newline, and the Machine Config Operator writes it without one. The
    settings are the same in both versions.
  references:
  - {title: "The fix: machine-config-operator#5753", url: "https://github.com/openshift/machine-config-operator/pull/5753"}
  examples:
    match: "Updating ConfigMap openshift-machine-config-operator/kube-rbac-proxy due to diff:   &v1.ConfigMap{"
    noMatch: "Updating ConfigMap openshift-machine-config-operator/machine-config-operator-images due to diff:   &v1.ConfigMap{"

- id: bug/rhel-nodes-do-not-block-update
  title: The cluster has RHEL nodes, which 4.19 does not support, but the update is not blocked
  severity: info
  role: risk
  bug:
    id: OCPBUGS-53427
    fixedIn:
    - {release: 4.18.13}
  versions: ">=4.18.0"
  match:
  - object:
      kind: Node
      cel: object.metadata.labels["node.openshift.io/os_id"] == "rhel"
      evidence: [metadata, labels, node.openshift.io/os_id]
    literals: rhel
  explanation: >-
    OpenShift 4.19 requires RHCOS on every node, and this release does not warn about that. The package-based RHEL nodes are
    {{subjects|those with the label node.openshift.io/os_id=rhel}}.
  remedy: Replace these nodes with RHCOS nodes before the update to 4.19.
  references:
  - {title: "The fix: machine-config-operator#4956", url: "https://github.com/openshift/machine-config-operator/pull/4956"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node.openshift.io/os_id: rhel}}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node.openshift.io/os_id: rhcos}}}
