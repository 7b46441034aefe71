# Known bugs of bare-metal provisioning and of the installer.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/idrac-redfish-management-interface
  title: Dell hosts with an idrac-redfish address cannot be registered
  pastTitle: Dell hosts with an idrac-redfish address could not be registered
  severity: critical
  bug:
    id: OCPBUGS-37261
    fixedIn:
    - {release: 4.16.7, id: OCPBUGS-37262}
    - {release: 4.17.0}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: "object.status.errorMessage.matches('(?is)management.{0,3} entrypoint: ipxe')"
      evidence: status.errorMessage
    literals: ironic.hardware.interfaces.management
  - event: {namespace: openshift-machine-api}
    literals: ironic.hardware.interfaces.management
    regexp: "management.{0,3} entrypoint: ipxe"
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: ironic.hardware.interfaces.management
    regexp: "management.{0,3} entrypoint: ipxe"
  explanation: The Bare Metal Operator gives Ironic the name of the boot interface in place of the management interface for this driver.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: baremetal-operator#366", url: "https://github.com/openshift/baremetal-operator/pull/366"}
  examples:
    match: "Could not find the following interface in the 'ironic.hardware.interfaces.management' entrypoint: ipxe"
    noMatch: "Could not find the following interface in the 'ironic.hardware.interfaces.management' entrypoint: ilo"

- id: bug/redfish-storage-controller-without-name
  title: RAID cannot be configured on a host whose BMC gives its storage controllers no name
  pastTitle: RAID could not be configured on a host whose BMC gave its storage controllers no name
  severity: critical
  bug:
    id: OCPBUGS-38465
    fixedIn:
    - {release: 4.17.0}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage.matches('(?is)The attribute StorageControllers/Name is missing')
      evidence: status.errorMessage
    literals: The attribute StorageControllers/Name is missing
  - event: {namespace: openshift-machine-api}
    literals: The attribute StorageControllers/Name is missing
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: The attribute StorageControllers/Name is missing
  explanation: Redfish does not require a name for a storage controller, and some BMCs, such as iLO 5, give none. Ironic requires one.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: ironic-image#545", url: "https://github.com/openshift/ironic-image/pull/545"}
  examples:
    match: The attribute StorageControllers/Name is missing from the resource /redfish/v1/Systems/1/Storage/DE00A000
    noMatch: The attribute Boot is missing from the resource /redfish/v1/Systems/1

- id: bug/redfish-system-without-managed-by
  title: Virtual media cannot be used on a host whose BMC lists its manager under another name
  pastTitle: Virtual media could not be used on a host whose BMC listed its manager under another name
  severity: critical
  bug:
    id: OCPBUGS-38784
    fixedIn:
    - {release: 4.15.36, id: OCPBUGS-38798}
    - {release: 4.16.16, id: OCPBUGS-38797}
    - {release: 4.17.1}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage.matches('(?is)The attribute Links/ManagedBy is missing')
      evidence: status.errorMessage
    literals: The attribute Links/ManagedBy is missing
  - event: {namespace: openshift-machine-api}
    literals: The attribute Links/ManagedBy is missing
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: The attribute Links/ManagedBy is missing
  explanation: >-
    Some BMCs, such as those of xFusion servers, link a system to its manager through Managers and not ManagedBy. Ironic then cannot find
    the virtual media.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: ironic-image#565", url: "https://github.com/openshift/ironic-image/pull/565"}
  examples:
    match: The attribute Links/ManagedBy is missing from the resource /redfish/v1/Systems/1
    noMatch: The attribute Boot is missing from the resource /redfish/v1/Systems/1

- id: bug/redfish-empty-etag
  title: A BMC rejects changes from Ironic with status 412
  pastTitle: A BMC rejected changes from Ironic with status 412
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-62647
    fixedIn:
    - {release: 4.18.28}
    - {release: 4.19.18, id: OCPBUGS-62961}
  versions: ">=4.14.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage.matches('(?is)PATCH .*returned code 412')
      evidence: status.errorMessage
    literals: returned code 412
  - event: {namespace: openshift-machine-api}
    literals: returned code 412
    regexp: PATCH .*returned code 412
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: returned code 412
    regexp: PATCH .*returned code 412
  explanation: >-
    Some BMCs send an empty ETag. Ironic sends it back as a precondition, and the BMC refuses the change, for example to the firmware
    settings.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: ironic-image#701", url: "https://github.com/openshift/ironic-image/pull/701"}
  examples:
    match: HTTP PATCH https://192.0.2.30/redfish/v1/Systems/1/Bios/Settings returned code 412.
    noMatch: HTTP PATCH https://192.0.2.30/redfish/v1/Systems/1/Bios/Settings returned code 400.

- id: bug/redfish-power-state-already-reached
  title: A power operation fails because the host has already reached the requested state
  pastTitle: A power operation failed because the host had already reached the requested state
  severity: warning
  bug:
    id: OCPBUGS-64845
    fixedIn:
    - {release: 4.18.30, id: OCPBUGS-65573}
    - {release: 4.19.20, id: OCPBUGS-65572}
    - {release: 4.20.6, id: OCPBUGS-64850}
    - {release: 4.21.1}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage.matches('(?is)returned code 40[09].*(already|host is) powered')
      evidence: status.errorMessage
    literals: ComputerSystem.Reset
  - event: {namespace: openshift-machine-api}
    literals: ComputerSystem.Reset
    regexp: returned code 40[09].*(already|host is) powered
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: ComputerSystem.Reset
    regexp: returned code 40[09].*(already|host is) powered
  explanation: >-
    Ironic can ask for a power state just after the host has reached it. It treats the refusal of the BMC as a failure, which can end the
    provisioning.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: openstack-ironic#339", url: "https://github.com/openshift/openstack-ironic/pull/339"}
  examples:
    match: "Setting power state to power off failed for node 8d1c5f0e. Error: HTTP POST https://192.0.2.30/redfish/v1/Systems/1/Actions/ComputerSystem.Reset returned code 409. Server is already powered OFF."
    noMatch: "Setting power state to power off failed for node 8d1c5f0e. Error: HTTP POST https://192.0.2.30/redfish/v1/Systems/1/Actions/ComputerSystem.Reset returned code 401."

- id: bug/redfish-virtual-media-needs-credentials
  title: A BMC refuses to mount the boot image because Ironic sends no user name with it
  pastTitle: A BMC refused to mount the boot image because Ironic sent no user name with it
  severity: critical
  bug:
    id: OCPBUGS-74404
    fixedIn:
    - {release: 4.18.39, id: OCPBUGS-74407}
    - {release: 4.19.28, id: OCPBUGS-74406}
    - {release: 4.20.17, id: OCPBUGS-74405}
    - {release: 4.21.4}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorMessage.matches('(?is)requires the parameter (UserName|Password)')
      evidence: status.errorMessage
    literals: requires the parameter
  - event: {namespace: openshift-machine-api}
    literals: requires the parameter
    regexp: requires the parameter (UserName|Password)
  - log: {namespace: openshift-machine-api, container: [metal3-ironic, metal3-baremetal-operator]}
    literals: requires the parameter
    regexp: requires the parameter (UserName|Password)
  explanation: >-
    Some BMCs, such as that of the NVIDIA DGX B200, require a user name and a password for virtual media. Ironic does not recognize their
    error message, and does not retry with those parameters.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: openstack-sushy#145", url: "https://github.com/openshift/openstack-sushy/pull/145"}
  examples:
    match: HTTP POST https://192.0.2.30/redfish/v1/Managers/BMC/VirtualMedia/CD1/Actions/VirtualMedia.InsertMedia returned code 400. The action InsertMedia requires the parameter UserName to be present in the request body.
    noMatch: HTTP POST https://192.0.2.30/redfish/v1/Managers/BMC/VirtualMedia/CD1/Actions/VirtualMedia.InsertMedia returned code 400. The action InsertMedia requires the parameter Image to be present in the request body.

- id: bug/redfish-address-without-system
  title: "{{object|A BareMetalHost}} cannot be registered because its BMC address names no system"
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-56026
    fixedIn:
    - {release: 4.18.16, id: OCPBUGS-56431}
    - {release: 4.19.0}
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: object.status.errorType == 'registration error' && object.spec.bmc.address.matches('redfish.*/redfish/v1/?$')
      evidence: spec.bmc.address
    literals: registration error
  explanation: >-
    The Bare Metal Operator passes the path /redfish/v1 to Ironic as the ID of the system, which fails with an error about JSON. Wrong
    credentials or an unreachable BMC also make the registration fail.
  remedy: Add the path of the system, such as /redfish/v1/Systems/1, to spec.bmc.address.
  causes: [resource/failing, machine/provisioned-no-node, machine/create-failed, logs/error-flood]
  references:
  - {title: "The fix: baremetal-operator#417", url: "https://github.com/openshift/baremetal-operator/pull/417"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {bmc: {address: "redfish-virtualmedia://192.0.2.30/redfish/v1/"}},
          status: {errorType: registration error, errorMessage: "Expecting value: line 1 column 1 (char 0)"}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {bmc: {address: "redfish-virtualmedia://192.0.2.30/redfish/v1/Systems/1"}},
          status: {errorType: registration error, errorMessage: "Expecting value: line 1 column 1 (char 0)"}}

- id: bug/detached-host-not-deleted
  title: "{{object|A detached BareMetalHost}} is not deleted because the operator still tries to manage it"
  severity: warning
  bug:
    id: OCPBUGS-59133
    fixedIn:
    - {release: 4.16.58, id: OCPBUGS-77278}
    - {release: 4.17.51, id: OCPBUGS-77185}
    - {release: 4.18.35, id: OCPBUGS-76988}
    - {release: 4.19.7}
  versions: ">=4.14.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: >-
        'baremetalhost.metal3.io/detached' in object.metadata.annotations &&
        !object.metadata.annotations['baremetalhost.metal3.io/detached'].contains('delay') && now -
        timestamp(object.metadata.deletionTimestamp) > duration('10m')
      evidence: status.provisioning.state
    literals: baremetalhost.metal3.io/detached
  explanation: >-
    A detached host should be deleted at once. The Bare Metal Operator tries to power it off first, or waits for its DataImage, and neither
    works while the host is detached.
  causes: [resource/failing, machine/deletion-blocked, apiserver/namespace-stuck-terminating]
  references:
  - {title: "The fix: baremetal-operator#463", url: "https://github.com/openshift/baremetal-operator/pull/463"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z", annotations: {baremetalhost.metal3.io/detached: ""}},
          spec: {}, status: {provisioning: {state: powering off before delete}}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"},
          spec: {}, status: {provisioning: {state: deprovisioning}}}

- id: bug/host-deleted-during-inspection
  title: "{{object|A BareMetalHost}} was deleted during its inspection, and cannot be powered off"
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-68369
    fixedIn:
    - {release: 4.20.15, id: OCPBUGS-74987}
    - {release: 4.21.1}
  versions: ">=4.14.0"
  match:
  - object:
      kind: BareMetalHost.metal3.io
      cel: >-
        object.status.provisioning.state == 'powering off before delete' && !has(object.status.hardware) &&
        object.status.operationHistory.inspect.start != null && now - timestamp(object.metadata.deletionTimestamp) > duration('10m')
      evidence: status.provisioning.state
    literals: powering off before delete
  explanation: >-
    Ironic does not change the power state of a host while an inspection is running or has just been aborted. The Bare Metal Operator waits
    for the power-off, so the deletion never finishes. An unreachable BMC leaves a host in the same state.
  causes: [resource/failing, machine/deletion-blocked, apiserver/namespace-stuck-terminating]
  references:
  - {title: "The fix: baremetal-operator#453", url: "https://github.com/openshift/baremetal-operator/pull/453"}
  examples:
    match:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"},
          spec: {}, status: {provisioning: {state: powering off before delete}, operationHistory: {inspect: {start: "2026-03-04T09:55:00Z"}}}}
    noMatch:
      objects: |
        {apiVersion: metal3.io/v1alpha1, kind: BareMetalHost, metadata: {name: worker-0, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", deletionTimestamp: "2026-03-04T10:00:00Z"},
          spec: {},
          status: {provisioning: {state: powering off before delete}, operationHistory: {inspect: {start: "2026-03-04T09:55:00Z"}}, hardware: {hostname: worker-0}}}

- id: bug/metal3-gets-read-only-root
  title: The bare-metal provisioning pods crash because a custom SCC gives them a read-only root file system
  pastTitle: The bare-metal provisioning pods crashed because a custom SCC gave them a read-only root file system
  severity: critical
  bug:
    id: OCPBUGS-76340
    fixedIn:
    - {release: 4.18.38, id: OCPBUGS-81549}
    - {release: 4.19.28, id: OCPBUGS-78457}
    - {release: 4.20.17}
  match:
  - log: {namespace: openshift-machine-api, pod: ["metal3-*", "ironic-proxy-*"]}
    literals: Read-only file system
  corroborate:
  - object:
      kind: Pod
      namespace: openshift-machine-api
      name: ["metal3-*", "ironic-proxy-*"]
      cel: object.spec.containers.exists(c, c.securityContext.readOnlyRootFilesystem)
      evidence: [metadata, annotations, openshift.io/scc]
    literals: readOnlyRootFilesystem
  explanation: >-
    These pods do not say that they need a writable root file system. An SCC with readOnlyRootFilesystem can therefore be chosen for them,
    and they fail when they write their configuration.
  affects:
  - {kind: ClusterOperator, name: baremetal}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, apiserver/platform-pod-under-foreign-scc]
  references:
  - {title: "The fix: cluster-baremetal-operator#584", url: "https://github.com/openshift/cluster-baremetal-operator/pull/584"}
  examples:
    match:
      text: "sed: couldn't open temporary file /etc/httpd/conf/sedX7k2pQ: Read-only file system"
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: ironic-proxy-x7k2p, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {openshift.io/scc: storage-agent}},
          spec: {containers: [{name: ironic-proxy, securityContext: {readOnlyRootFilesystem: true}}]}}
    noMatch:
      text: "sed: couldn't open temporary file /etc/httpd/conf/sedX7k2pQ: Read-only file system"
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: ironic-proxy-x7k2p, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {openshift.io/scc: storage-agent}},
          spec: {containers: [{name: ironic-proxy, securityContext: {readOnlyRootFilesystem: false}}]}}

- id: bug/ironic-writes-ca-to-read-only-path
  title: Ironic cannot start because it copies its CA certificate to a read-only path
  pastTitle: Ironic could not start because it copied its CA certificate to a read-only path
  severity: critical
  bug:
    id: OCPBUGS-70156
    fixedIn:
    - {release: 4.21.1}
  versions: ">=4.21.0"
  match:
  - log: {namespace: openshift-machine-api, pod: ["metal3-*", "ironic-proxy-*"]}
    literals: /certs/ca/ironic
    regexp: Read-only file system
  explanation: >-
    Without a CA file, the start script copies the self-signed certificate of Ironic to /certs/ca/ironic, which is on the read-only root
    file system.
  affects:
  - {kind: ClusterOperator, name: baremetal}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: ironic-image#753", url: "https://github.com/openshift/ironic-image/pull/753"}
  examples:
    match: "mkdir: cannot create directory '/certs/ca/ironic': Read-only file system"
    noMatch: "+ export IRONIC_CACERT_FILE=/certs/ca/ironic/tls.crt"

- id: bug/installer-ibm-dns-plugin-crashes
  title: The installation on IBM Cloud fails because the Terraform plugin crashes while it creates a DNS record
  pastTitle: The installation on IBM Cloud failed because the Terraform plugin crashed while it created a DNS record
  severity: critical
  bug:
    id: OCPBUGS-53453
    fixedIn:
    - {release: 4.15.49, id: OCPBUGS-54367}
    - {release: 4.16.39, id: OCPBUGS-54263}
    - {release: 4.17.24, id: OCPBUGS-54357}
    - {release: 4.18.8}
  match:
  - installLog: {}
    literals: ibm_cis_dns_record
  corroborate:
  - installLog: {}
    literals: Plugin did not respond
  explanation: >-
    A change in IBM Cloud Internet Services makes the Terraform plugin of the installer stop responding when it creates the DNS records of a
    public cluster.
  causesAnywhere: [installer/unexplained-failure, installer/stage-stalled]
  references:
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906f866eb96094e0d73db03636fcba3/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match:
      text: with module.cis.ibm_cis_dns_record.kubernetes_api_internal[0],
      with: "Error: Plugin did not respond"
    noMatch:
      text: with module.cis.ibm_cis_dns_record.kubernetes_api_internal[0],
      with: "Error: Unauthorized"

- id: bug/installer-esxi-host-without-port-group
  title: The installer cannot import the RHCOS image because it chose an ESXi host that lacks the port group
  pastTitle: The installer could not import the RHCOS image because it chose an ESXi host that lacked the port group
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-37945
    fixedIn:
    - {release: 4.16.23, id: OCPBUGS-38930}
    - {release: 4.17.0, id: OCPBUGS-38560}
    - {release: 4.18.0}
  versions: ">=4.14.0"
  match:
  - installLog: {}
    literals: Invalid configuration for device
    regexp: device '?0
  explanation: The installer imports the OVA on any host of the vSphere cluster, without checking that the host has the standard port group.
  causesAnywhere: [installer/unexplained-failure, installer/stage-stalled]
  references:
  - {title: OpenShift 4.16 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.16/release_notes/ocp-4-16-release-notes.txt"}
  examples:
    match: Invalid Configuration for device 0
    noMatch: Invalid configuration for device 2

- id: bug/installer-azure-fixed-load-balancer-address
  title: The installer gives the internal Azure load balancer the address 10.0.0.100, which is outside its subnet
  pastTitle: The installer gave the internal Azure load balancer the address 10.0.0.100, which was outside its subnet
  severity: critical
  bug:
    id: OCPBUGS-54947
    fixedIn:
    - {release: 4.17.27, id: OCPBUGS-55224}
    - {release: 4.18.11}
  versions: ">=4.17.0"
  match:
  - installLog: {}
    literals: "10.0.0.100 does not belong to the range of subnet prefix"
  explanation: The installer uses a fixed address for the internal load balancer, even in an existing virtual network with another address range.
  causesAnywhere: [installer/unexplained-failure, installer/stage-stalled]
  references:
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: Private static IP address 10.0.0.100 does not belong to the range of subnet prefix 10.2.0.0/24.
    noMatch: Private static IP address 10.40.2.12 does not belong to the range of subnet prefix 10.2.0.0/24.

- id: bug/installer-gcp-ip-forwarding
  title: The installer turns on IP forwarding for its instances, which a policy of the GCP organization forbids
  pastTitle: The installer turned on IP forwarding for its instances, which a policy of the GCP organization forbade
  severity: critical
  bug:
    id: OCPBUGS-46571
    fixedIn:
    - {release: 4.17.17, id: OCPBUGS-49993}
    - {release: 4.18.0, id: OCPBUGS-49842}
  versions: ">=4.17.0"
  match:
  - installLog: {}
    literals: constraints/compute.vmCanIpForward
  explanation: The installer creates the control-plane instances with IP forwarding, although the cluster does not need it.
  causesAnywhere: [installer/unexplained-failure, installer/stage-stalled]
  references:
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match: "googleapi: Error 412: Constraint constraints/compute.vmCanIpForward violated for project projects/demo"
    noMatch: "googleapi: Error 412: Constraint constraints/compute.requireShieldedVm violated for project projects/demo"

- id: bug/installer-chooses-gcp-ai-zone
  title: The installer chose a GCP AI zone, which does not offer ordinary machine types
  pastTitle: The installer chose a GCP AI zone, which does not offer ordinary machine types
  severity: critical
  bug:
    id: OCPBUGS-74672
    fixedIn:
    - {release: 4.17.49, id: OCPBUGS-74677}
    - {release: 4.18.34, id: OCPBUGS-74676}
    - {release: 4.19.24, id: OCPBUGS-74675}
    - {release: 4.20.14, id: OCPBUGS-74674}
    - {release: 4.21.1}
  match:
  - object:
      kind: Machine
      cel: "!has(object.status.nodeRef) && object.status.phase != 'Provisioned' && object.spec.providerSpec.value.zone.matches('-ai[0-9][a-z]$')"
      evidence: spec.providerSpec.value.zone
    literals: ["1-ai1"]
  - installLog: {}
    literals: [us-central1-ai1, us-south1-ai1]
  explanation: >-
    If install-config.yaml lists no zones, the installer uses every zone of the region. In us-central1 and us-south1, that includes a zone
    for AI accelerators.
  remedy: List the standard zones of the region in install-config.yaml.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  causesAnywhere: [installer/unexplained-failure, installer/stage-stalled, installer/gcp-machine-type-unavailable, installer/install-workers-missing]
  references:
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {zone: us-south1-ai1b}}}, status: {phase: Failed}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {zone: us-south1-b}}}, status: {phase: Failed}}

- id: bug/bootstrap-rejects-runtime-config
  title: The bootstrap fails on a ContainerRuntimeConfig that was given as an extra manifest
  pastTitle: The bootstrap failed on a ContainerRuntimeConfig that was given as an extra manifest
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-30152
    fixedIn:
    - {release: 4.15.13}
  versions: ">=4.14.0"
  match:
  - journal: {unit: bootkube}
    literals: more than one ContainerRuntimeConfig found
  explanation: >-
    On a single-node cluster, the bootstrap processes such a manifest incorrectly, and reports several ContainerRuntimeConfigs for one pool.
    Two manifests that really select the same pool give the same error.
  causes: [installer/bootstrap-service-failed, installer/stage-stalled]
  references:
  - {title: OpenShift 4.15 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/ada01abd1906f866eb96094e0d73db03636fcba3/ocp-product-docs-plaintext/4.15/release_notes/ocp-4-15-release-notes.txt"}
  examples:
    match: more than one ContainerRuntimeConfig found that matches MCP labels
    noMatch: Rendering MCO manifests...
