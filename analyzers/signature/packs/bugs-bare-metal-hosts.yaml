# Known bugs of the management of bare-metal hosts.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/firmware-components-of-ipmi-host
  title: The Bare Metal Operator keeps asking for the firmware of hosts that do not use Redfish
  pastTitle: The Bare Metal Operator kept asking for the firmware of hosts that do not use Redfish
  severity: warning
  role: hint
  bug:
    id: OCPBUGS-49699
    fixedIn:
    - {release: 4.16.35, id: OCPBUGS-49703}
    - {release: 4.17.16, id: OCPBUGS-49701}
    - {release: 4.18.0}
  match:
  - log: {namespace: openshift-machine-api, container: metal3-baremetal-operator}
    literals: host does not support Firmware Updates
    count: 3
  explanation: >-
    The operator creates a HostFirmwareComponents object for every host, although only Redfish supports it. For a host that uses IPMI, each
    attempt to fill that object logs an error. The host itself is not affected.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: baremetal-operator#396", url: "https://github.com/openshift/baremetal-operator/pull/396"}
  examples:
    match: '{"level":"error","msg":"Reconciler error","controller":"hostfirmwarecomponents","error":"host does not support Firmware Updates"}'
    noMatch: '{"level":"error","msg":"Reconciler error","controller":"hostfirmwarecomponents","error":"context deadline exceeded"}'

- id: bug/data-image-outlives-host
  title: "{{object|A DataImage}} cannot be deleted because its BareMetalHost is gone"
  severity: warning
  bug:
    id: OCPBUGS-42387
    fixedIn:
    - {release: 4.17.21}
  match:
  - object:
      kind: DataImage.metal3.io
      cel: now - timestamp(object.metadata.deletionTimestamp) > duration("10m")
      evidence: metadata.deletionTimestamp
    literals: deletionTimestamp
  corroborate:
  - log: {namespace: openshift-machine-api, container: metal3-baremetal-operator}
    literals: bareMetalHost not found for the dataImage
    window: "24h"
  explanation: >-
    The Bare Metal Operator removes the finalizer of a DataImage only while the host exists. After the host is deleted, the DataImage
    remains and blocks the deletion of its namespace.
  causes: [apiserver/namespace-stuck-terminating]
  references:
  - {title: "The fix: baremetal-operator#390", url: "https://github.com/openshift/baremetal-operator/pull/390"}
  examples:
    match:
      with: '{"level":"info","msg":"bareMetalHost not found for the dataImage"}'
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: DataImage, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"}}
    noMatch:
      with: '{"level":"info","msg":"bareMetalHost not found for the dataImage"}'
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: DataImage, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"}}

- id: bug/virtual-media-needs-boot-mac-address
  title: "{{object|A BareMetalHost}} cannot be inspected without a boot MAC address, although it uses virtual media"
  severity: warning
  bug:
    id: OCPBUGS-78835
    fixedIn:
    - {release: 4.20.19, id: OCPBUGS-78836}
    - {release: 4.21.9}
  versions: ">=4.14.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage != ""
      evidence: status.errorMessage
    literals: BootMACAddress
    regexp: BMC driver \S*virtualmedia\S* requires a BootMACAddress value
  explanation: >-
    Virtual media does not need the MAC address to boot a host, and inspection could discover it. In this release, the Bare Metal Operator
    still requires it.
  remedy: Set spec.bootMACAddress in the BareMetalHost.
  causes: [resource/failing]
  references:
  - {title: "The fix: baremetal-operator#470", url: "https://github.com/openshift/baremetal-operator/pull/470"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: BMC driver redfish-virtualmedia requires a BootMACAddress value}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: BMC driver redfish requires a BootMACAddress value}}

- id: bug/hpe-virtual-nic-confuses-inspection
  title: Ironic cannot tell hosts apart during inspection because they report the same MAC address
  pastTitle: Ironic could not tell hosts apart during inspection because they reported the same MAC address
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-65961
    fixedIn:
    - {release: 4.20.10, id: OCPBUGS-66934}
    - {release: 4.21.1}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-machine-api, container: metal3-ironic}
    literals: Conflict on inspection lookup
    regexp: match MAC addresses
  explanation: >-
    The virtual NIC of the BMC has the same MAC address on all HPE servers. The inspection agent reports it as an interface of the host, so
    Ironic finds more than one host and the inspection does not finish. Two BareMetalHosts that describe one server give the same error.
  remedy: On HPE servers, disable the virtual NIC in the BMC.
  causes: [resource/failing, logs/error-flood]
  references:
  - {title: "The fix: ironic-agent-image#221", url: "https://github.com/openshift/ironic-agent-image/pull/221"}
  examples:
    match: "ERROR ironic.drivers.modules.inspect_utils [-] Conflict on inspection lookup: multiple nodes match MAC addresses 52:54:00:12:34:56"
    noMatch: "DEBUG ironic.drivers.modules.inspect_utils [-] Lookup for inspection: Node could not be found."

- id: bug/host-architecture-defaults-to-x86
  title: Bare-metal hosts of an ARM cluster are given an x86_64 boot image
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-69667
    fixedIn:
    - {release: 4.20.10}
  versions: ">=4.14.0"
  match:
  - object:
      kind: PreprovisioningImage.metal3.io
      cel: object.spec.architecture == "x86_64"
      evidence: spec.architecture
    literals: x86_64
  corroborate:
  - object:
      kind: Node
      cel: '"node-role.kubernetes.io/master" in object.metadata.labels && object.status.nodeInfo.architecture == "arm64"'
      evidence: status.nodeInfo.architecture
    literals: arm64
  explanation: >-
    Until a host has been inspected, the Bare Metal Operator assumes x86_64 unless the BareMetalHost sets spec.architecture. An ARM host
    cannot boot that image. If the host really is an x86_64 server, this is not a problem.
  causes: [resource/failing]
  references:
  - {title: "The fix: baremetal-operator#440", url: "https://github.com/openshift/baremetal-operator/pull/440"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: PreprovisioningImage, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {architecture: x86_64}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node-role.kubernetes.io/master: ""}},
          status: {nodeInfo: {architecture: arm64}}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: PreprovisioningImage, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {architecture: x86_64}}
        ---
        {apiVersion: v1, kind: Node, metadata: {name: master-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {node-role.kubernetes.io/master: ""}},
          status: {nodeInfo: {architecture: amd64}}}

- id: bug/unmanaged-provisioning-network-has-no-route
  title: The control plane has no route to the unmanaged provisioning network
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-78580
    fixedIn:
    - {release: 4.20.20, id: OCPBUGS-81643}
    - {release: 4.21.11}
  versions: ">=4.20.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorType in ["inspection error", "provisioning error"]
      evidence: status.errorType
    literals: errorType
  corroborate:
  - object:
      kind: Provisioning.metal3.io
      cel: object.spec.provisioningNetwork == "Unmanaged" && object.spec.provisioningIP != ""
      evidence: spec.provisioningNetwork
  explanation: >-
    With an unmanaged provisioning network, the provisioning IP address is configured without its prefix length. No route to that network is
    created, so Ironic cannot reach the hosts on it.
  causes: [resource/failing]
  references:
  - {title: "The fix: cluster-baremetal-operator#585", url: "https://github.com/openshift/cluster-baremetal-operator/pull/585"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorType: inspection error}}
        ---
        {apiVersion: metal3.io/v1alpha1, kind: Provisioning, metadata: {name: provisioning-configuration, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {provisioningNetwork: Unmanaged, provisioningIP: "172.22.0.3"}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorType: inspection error}}
        ---
        {apiVersion: metal3.io/v1alpha1, kind: Provisioning, metadata: {name: provisioning-configuration, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {provisioningNetwork: Managed, provisioningIP: "172.22.0.3"}}

- id: bug/inspector-cannot-save-ramdisk-logs
  title: Ironic Inspector has no permission to save the logs of inspected hosts
  pastTitle: Ironic Inspector had no permission to save the logs of inspected hosts
  severity: warning
  role: hint
  bug:
    id: OCPBUGS-63417
    fixedIn:
    - {release: 4.16.52}
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-machine-api, container: metal3-ironic-inspector}
    literals: "Permission denied: '/shared/log"
  explanation: >-
    The container runs as a user that cannot create its directory on the shared volume. The logs of the inspection agent are lost, so a
    failed inspection cannot be investigated.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: cluster-baremetal-operator#513", url: "https://github.com/openshift/cluster-baremetal-operator/pull/513"}
  examples:
    match: "PermissionError: [Errno 13] Permission denied: '/shared/log/ironic-inspector'"
    noMatch: "PermissionError: [Errno 13] Permission denied: '/certs/ironic/tls.key'"

- id: bug/inspector-leaks-memory
  title: Ironic Inspector uses more and more memory
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-42113
    fixedIn:
    - {release: 4.16.16}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-machine-api
      name: metal3-*
      cel: >-
        object.status.containerStatuses.exists(c, c.name == "metal3-ironic-inspector" && has(c.lastState.terminated) &&
        c.lastState.terminated.reason == "OOMKilled" && now - timestamp(c.lastState.terminated.finishedAt) < duration("24h"))
      evidence: status.containerStatuses.name=metal3-ironic-inspector.lastState.terminated.reason
    literals: OOMKilled
  explanation: The container metal3-ironic-inspector has a memory leak, and grows until its control plane node runs short of memory.
  causes: [workload/container-oom-killed, workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: ironic-image#587", url: "https://github.com/openshift/ironic-image/pull/587"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: metal3-7d9c-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: metal3-ironic-inspector}]},
          status: {phase: Running, containerStatuses: [{name: metal3-ironic-inspector, restartCount: 3, ready: true, lastState: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: "2026-03-04T11:40:00Z"}}}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: metal3-7d9c-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: metal3-ironic-inspector}]},
          status: {phase: Running, containerStatuses: [{name: metal3-ironic-inspector, restartCount: 3, ready: true, lastState: {terminated: {reason: Error, exitCode: 137, finishedAt: "2026-03-04T11:40:00Z"}}}]}}

- id: bug/deleted-host-needs-new-boot-image
  title: "{{object|A BareMetalHost}} cannot be deleted because the operator tries to create a boot image for it"
  severity: warning
  bug:
    id: OCPBUGS-33048
    fixedIn:
    - {release: 4.15.17, id: OCPBUGS-34682}
    - {release: 4.16.0}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.provisioning.state == "powering off before delete"
      evidence: status.provisioning.state
    literals: powering
  corroborate:
  - log: {namespace: openshift-machine-api, container: metal3-baremetal-operator}
    literals: unable to create new content in namespace
    regexp: preprovisioningimages
  explanation: >-
    Before it powers off a deleted host, the Bare Metal Operator creates a PreprovisioningImage that it does not need. That fails if the
    namespace is being deleted too, so neither deletion finishes.
  causes: [apiserver/namespace-stuck-terminating, logs/error-flood]
  references:
  - {title: "The fix: baremetal-operator#358", url: "https://github.com/openshift/baremetal-operator/pull/358"}
  examples:
    match:
      with: 'preprovisioningimages.metal3.io "worker-0" is forbidden: unable to create new content in namespace edge because it is being terminated'
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {provisioning: {state: powering off before delete}}}
    noMatch:
      with: 'preprovisioningimages.metal3.io "worker-0" is forbidden: unable to create new content in namespace edge because it is being terminated'
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {provisioning: {state: provisioned}}}

- id: bug/firmware-update-repeats
  title: "{{object|A BareMetalHost}} stays in the state preparing and repeats its firmware update"
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-35559
    fixedIn:
    - {release: 4.16.11}
  versions: ">=4.16.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.provisioning.state == "preparing"
      evidence: status.provisioning.state
    literals: preparing
  corroborate:
  - object:
      kind: HostFirmwareComponents.metal3.io
      cel: >-
        object.status.conditions.exists(c, c.type == "ChangeDetected" && c.status == "True" && now - timestamp(c.lastTransitionTime) >
        duration("2h"))
      evidence: status.conditions.type=ChangeDetected.lastTransitionTime
  explanation: After the firmware in a HostFirmwareComponents object is changed, the Bare Metal Operator starts the same update again and again.
  references:
  - {title: "The fix: baremetal-operator#362", url: "https://github.com/openshift/baremetal-operator/pull/362"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {provisioning: {state: preparing}}}
        ---
        {apiVersion: metal3.io/v1alpha1, kind: HostFirmwareComponents, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {conditions: [{type: ChangeDetected, status: "True", lastTransitionTime: "2026-03-04T08:30:00Z"}]}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {provisioning: {state: preparing}}}
        ---
        {apiVersion: metal3.io/v1alpha1, kind: HostFirmwareComponents, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {conditions: [{type: ChangeDetected, status: "True", lastTransitionTime: "2026-03-04T11:45:00Z"}]}}

- id: bug/inspection-fails-on-disk-serial-number
  title: "{{object|A BareMetalHost}} cannot be inspected because the serial number of a disk has invalid characters"
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-36492
    fixedIn:
    - {release: 4.15.37, id: OCPBUGS-39018}
    - {release: 4.16.17, id: OCPBUGS-39017}
    - {release: 4.17.1, id: OCPBUGS-39013}
    - {release: 4.18.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage != ""
      evidence: status.errorMessage
    literals: codec
    regexp: "'utf-8' codec can't decode"
  explanation: The inspection agent reads the output of lsblk as UTF-8, and fails if the serial number of a block device contains other bytes.
  causes: [resource/failing]
  references:
  - {title: "The fix: ironic-image#570", url: "https://github.com/openshift/ironic-image/pull/570"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: "UnicodeDecodeError: 'utf-8' codec can't decode byte 0xff in position 12: invalid start byte"}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: timeout reached while inspecting the node}}

- id: bug/redfish-virtual-media-under-system
  title: Ironic does not find the virtual media of {{object|a BareMetalHost}}
  severity: critical
  bug:
    id: OCPBUGS-30171
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-31830}
    - {release: 4.16.0}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage != ""
      evidence: status.errorMessage
    literals: VirtualMedia
    regexp: attribute VirtualMedia\S* is missing from the resource \S*/Managers/
  explanation: >-
    Newer Redfish versions offer virtual media under the System resource. Ironic looks for it only under the Manager resource, so it cannot
    boot such a host.
  causes: [resource/failing]
  references:
  - {title: "The fix: ironic-image#470", url: "https://github.com/openshift/ironic-image/pull/470"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: The attribute VirtualMedia is missing from the resource /redfish/v1/Managers/1}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {errorMessage: The attribute Boot is missing from the resource /redfish/v1/Systems/1}}

- id: bug/ironic-fails-in-fips-mode
  title: Ironic does not start on a cluster in FIPS mode
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-33736
    fixedIn:
    - {release: 4.15.18}
    - {release: 4.16.0, id: OCPBUGS-34985}
  versions: ">=4.15.11"
  match:
  - object:
      kind: Pod
      namespace: openshift-machine-api
      name: metal3-*
      cel: object.status.containerStatuses.exists(c, c.name.startsWith("metal3-ironic") && !c.ready && c.restartCount > 2)
      evidence: status.containerStatuses
    literals: metal3-ironic
  corroborate:
  - object:
      kind: MachineConfig
      name: "*-fips"
      cel: object.spec.fips
      evidence: spec.fips
  explanation: >-
    The Ironic image of this release contains precompiled Python files that do not work in FIPS mode. Bare-metal hosts cannot be managed
    while Ironic is down.
  affects:
  - {kind: ClusterOperator, name: baremetal}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: ironic-image#511", url: "https://github.com/openshift/ironic-image/pull/511"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: metal3-7d9c-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: metal3-ironic}]},
          status: {phase: Running, containerStatuses: [{name: metal3-ironic, restartCount: 3, ready: false}]}}
        ---
        {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: "99-master-fips", creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {fips: true}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: metal3-7d9c-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: metal3-ironic}]},
          status: {phase: Running, containerStatuses: [{name: metal3-ironic, restartCount: 3, ready: false}]}}
        ---
        {apiVersion: machineconfiguration.openshift.io/v1, kind: MachineConfig, metadata: {name: "99-master-fips", creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {fips: false}}
