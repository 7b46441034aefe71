# Known bugs of the boot images of new Machines.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/boot-image-rejects-several-labels
  title: The boot image controller cannot read a MachineSet that has several autoscaler labels
  pastTitle: The boot image controller could not read a MachineSet that had several autoscaler labels
  severity: critical
  bug:
    id: OCPBUGS-60119
    fixedIn: [{release: 4.17.43, id: OCPBUGS-63364}, {release: 4.18.27, id: OCPBUGS-63346}, {release: 4.19.9, id: OCPBUGS-60224}, {release: 4.20.0}]
  match:
  - condition: {kind: ClusterOperator, name: machine-config, type: Degraded, status: "True"}
    literals: invalid architecture value found in annotation
    regexp: 'in annotation: \S*arch=(amd64|arm64|s390x|ppc64le),'
  - condition: {kind: MachineConfiguration.operator.openshift.io, type: BootImageUpdateDegraded, status: "True"}
    literals: invalid architecture value found in annotation
    regexp: 'in annotation: \S*arch=(amd64|arm64|s390x|ppc64le),'
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: invalid architecture value found in annotation
    regexp: 'in annotation: \S*arch=(amd64|arm64|s390x|ppc64le),'
  explanation: >-
    The annotation capacity.cluster-autoscaler.kubernetes.io/labels of a MachineSet can list several labels. The controller takes everything
    after kubernetes.io/arch= for the architecture and rejects it. The machine-config operator becomes degraded, which blocks updates.
  affects: &machineConfig [{kind: ClusterOperator, name: machine-config}]
  causes: &bootImage [mco/boot-image-update-failed, operator/degraded, resource/failing]
  references:
  - {title: machine-config-operator pull request 5368, url: "https://github.com/openshift/machine-config-operator/pull/5368"}
  - {title: Update risk InvalidArchitectureValueOfMachinesetsAnnotation, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.8-InvalidArchitectureValueOfMachinesetsAnnotation.yaml"}
  examples:
    match: "error syncing MAPI MachineSet worker-a: failed to fetch arch during machineset sync: invalid architecture value found in annotation: kubernetes.io/arch=amd64,topology.ebs.csi.aws.com/zone=eu-central-1a"
    noMatch: "invalid architecture value found in annotation: kubernetes.io/arch=x86"

- id: bug/boot-image-region-without-ami
  title: The boot image controller has no AMI for the region {{region|of the cluster}}
  pastTitle: The boot image controller had no AMI for the region {{region|of the cluster}}
  severity: warning
  bug:
    id: OCPBUGS-55231
    fixedIn: [{release: 4.17.29, id: OCPBUGS-55490}, {release: 4.18.12, id: OCPBUGS-55290}, {release: 4.19.0}]
  match:
  - condition: {kind: ClusterOperator, name: machine-config, type: Degraded, status: "True"}
    literals: failed to get AMI for region
    regexp: error syncing MAPI MachineSet.*failed to get AMI for region (?P<region>[\w-]+)
  - condition: {kind: MachineConfiguration.operator.openshift.io, type: BootImageUpdateDegraded, status: "True"}
    literals: failed to get AMI for region
    regexp: error syncing MAPI MachineSet.*failed to get AMI for region (?P<region>[\w-]+)
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: failed to get AMI for region
    regexp: error syncing MAPI MachineSet.*failed to get AMI for region (?P<region>[\w-]+)
  explanation: >-
    The release lists no RHCOS image for this AWS region. The installer uses the image of us-east-1 in that case, but the boot image
    controller reports an error.
  affects: *machineConfig
  causes: *bootImage
  references:
  - {title: machine-config-operator pull request 5000, url: "https://github.com/openshift/machine-config-operator/pull/5000"}
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: "error syncing MAPI MachineSet worker-a: failed to get AMI for region mx-central-1"
    noMatch: "error syncing MAPI MachineSet worker-a: failed to fetch arch during machineset sync"

- id: bug/boot-image-wrong-failure-domain
  title: The boot image controller looks for vSphere resources in the wrong failure domain
  pastTitle: The boot image controller looked for vSphere resources in the wrong failure domain
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-77498
    fixedIn: [{release: 4.20.17, id: OCPBUGS-77883}, {release: 4.21.6, id: OCPBUGS-77577}, {release: 4.22.0}]
  versions: ">=4.20.0"
  platforms: [VSphere]
  match:
  - condition: {kind: ClusterOperator, name: machine-config, type: Degraded, status: "True"}
    literals: error syncing MAPI MachineSet
    regexp: failed to find (datacenter|folder|compute cluster|resource pool|network|datastore)
  - condition: {kind: MachineConfiguration.operator.openshift.io, type: BootImageUpdateDegraded, status: "True"}
    literals: error syncing MAPI MachineSet
    regexp: failed to find (datacenter|folder|compute cluster|resource pool|network|datastore)
  - log: {namespace: openshift-machine-config-operator, container: machine-config-controller}
    literals: error syncing MAPI MachineSet
    regexp: failed to find (datacenter|folder|compute cluster|resource pool|network|datastore)
  explanation: >-
    In a cluster with several vCenters or failure domains, the controller pairs a MachineSet with a failure domain to which it does not
    belong. The boot image update fails, and the machine-config operator becomes degraded. A resource that was renamed or removed in vCenter
    gives the same error.
  affects: *machineConfig
  causes: *bootImage
  references:
  - {title: machine-config-operator pull request 5745, url: "https://github.com/openshift/machine-config-operator/pull/5745"}
  - {title: OpenShift 4.20 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5c/ocp-product-docs-plaintext/4.20/release_notes/ocp-4-20-release-notes.txt"}
  examples:
    match: "error syncing MAPI MachineSet worker-a: failed to find datacenter: datacenter 'dc-2' not found"
    noMatch: "error syncing MAPI MachineSet worker-a: failed in getClientsFromServerURL: failed in govmomi.NewClient login"

- id: bug/boot-images-of-centos-stream
  title: The ConfigMap of boot images lists CentOS Stream CoreOS in place of RHCOS
  severity: warning
  bug:
    id: COS-3765
    fixedIn: [{release: 4.19.19}]
  versions: ">=4.19.18"
  match:
  - object:
      kind: ConfigMap
      namespace: openshift-machine-config-operator
      name: coreos-bootimages
      cel: object.data.stream.contains("scos-")
      evidence: metadata.name
    literals: scos-
  explanation: >-
    The content of the coreos-bootimages ConfigMap keeps changing between the RHCOS images and those of CentOS Stream CoreOS. Automatic boot
    image updates read this ConfigMap.
  references:
  - {title: Update risk SCOSBootImage, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.19.18-SCOSBootImage.yaml"}
  examples:
    match:
      objects: >-
        {apiVersion: v1, kind: ConfigMap, metadata: {name: coreos-bootimages, namespace: openshift-machine-config-operator}, data: {stream:
        scos-9.0-metal.x86_64.raw.gz}}
    noMatch:
      objects: >-
        {apiVersion: v1, kind: ConfigMap, metadata: {name: coreos-bootimages, namespace: openshift-machine-config-operator}, data: {stream:
        rhcos-9.6-metal.x86_64.raw.gz}}

- id: bug/first-boot-fails-on-earliest-boot-images
  title: Machines that boot from an OpenShift 4.1 or 4.2 image do not become nodes
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-28974
    fixedIn:
    - {release: 4.16.3, id: OCPBUGS-36330}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  match:
  - object:
      kind: Machine
      cel: object.status.phase == "Provisioned" && !has(object.status.nodeRef)
      evidence: status.phase
    literals: Provisioned
    for: "30m"
  corroborate:
  - object:
      kind: ClusterVersion
      cel: object.status.history.exists(h, h.version.startsWith("4.1.") || h.version.startsWith("4.2."))
      evidence: status.history
  explanation: >-
    This cluster was installed as 4.1 or 4.2. Those boot images do not state their RHEL version, so the first boot runs a build of the
    machine config daemon that does not work on them. MachineSets whose boot image was updated are not affected.
  causes: [machine/provisioned-no-node, machine/node-missing, machine/set-replicas-unavailable]
  references:
  - {title: "The fix: machine-config-operator#4445", url: "https://github.com/openshift/machine-config-operator/pull/4445"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: worker-a, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Provisioned}}
        ---
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        status:
          desired: {version: "4.16.2"}
          history: [{version: "4.16.2", state: Completed}, {version: "4.2.16", state: Completed}]
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: worker-a, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Provisioned}}
        ---
        apiVersion: config.openshift.io/v1
        kind: ClusterVersion
        metadata: {name: version, creationTimestamp: "2026-03-04T08:00:00Z"}
        status:
          desired: {version: "4.16.2"}
          history: [{version: "4.16.2", state: Completed}, {version: "4.12.3", state: Completed}]
