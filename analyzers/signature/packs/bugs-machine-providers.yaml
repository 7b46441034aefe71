# Known bugs of the Machine API on particular platforms.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/azure-availability-set-changed
  title: Azure Machines cannot be created because the Machine API tries to change their availability set
  pastTitle: Azure Machines could not be created because the Machine API tried to change their availability set
  severity: critical
  bug:
    id: OCPBUGS-56380
    fixedIn:
    - {release: 4.15.52, id: OCPBUGS-56657}
    - {release: 4.16.42, id: OCPBUGS-56656}
    - {release: 4.17.32, id: OCPBUGS-56655}
    - {release: 4.18.16, id: OCPBUGS-56654}
    - {release: 4.19.0, id: OCPBUGS-56653}
  versions: ">=4.15.48 <4.16.0 || >=4.16.38 <4.17.0 || >=4.17.17"
  platforms: [Azure]
  match:
  - object:
      kind: Machine
      cel: object.status.errorMessage.matches("(?is)Changing property .platformFaultDomainCount")
      evidence: status.errorMessage
    literals: platformFaultDomainCount
  - object:
      kind: Machine
      cel: >-
        object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)Changing property
        .platformFaultDomainCount"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: platformFaultDomainCount
  - event: {kind: Machine}
    literals: platformFaultDomainCount
    regexp: Changing property .platformFaultDomainCount
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: platformFaultDomainCount
    regexp: Changing property .platformFaultDomainCount
  explanation: >-
    In a region without zones, the Machine API now asks for the highest number of fault domains. An availability set from an earlier release
    has two, and Azure does not allow that number to change, so its MachineSet cannot scale up.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-azure#150", url: "https://github.com/openshift/machine-api-provider-azure/pull/150"}
  examples:
    match: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: Code="PropertyChangeNotAllowed" Message="Changing property ''platformFaultDomainCount'' is not allowed."'
    noMatch: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: StatusCode=400 -- Original Error: autorest/azure: Service returned an error. Status=400 Code="InvalidParameter" Message="The specified fault domain count 3 must fall in the range 1 to 2."'

- id: bug/azure-two-fault-domains-assumed
  title: Azure Machines cannot be created in a region that has only one fault domain
  pastTitle: Azure Machines could not be created in a region that had only one fault domain
  severity: critical
  bug:
    id: OCPBUGS-45663
    fixedIn:
    - {release: 4.15.48, id: OCPBUGS-53226}
    - {release: 4.16.38, id: OCPBUGS-50966}
    - {release: 4.17.17, id: OCPBUGS-50017}
    - {release: 4.18.0, id: OCPBUGS-48659}
  platforms: [Azure]
  match:
  - object:
      kind: Machine
      cel: object.status.errorMessage.matches("(?is)fault domain count 2 must fall in the range")
      evidence: status.errorMessage
    literals: fault domain count 2 must fall in the range
  - object:
      kind: Machine
      cel: >-
        object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)fault domain count 2 must fall in
        the range"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: fault domain count 2 must fall in the range
  - event: {kind: Machine}
    literals: fault domain count 2 must fall in the range
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: fault domain count 2 must fall in the range
  explanation: >-
    The Machine API always creates an availability set with two fault domains, which Azure rejects in regions such as centraluseuap and
    eastusstg.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-azure#134", url: "https://github.com/openshift/machine-api-provider-azure/pull/134"}
  examples:
    match: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: StatusCode=400 -- Original Error: autorest/azure: Service returned an error. Status=400 Code="InvalidParameter" Message="The specified fault domain count 2 must fall in the range 1 to 1."'
    noMatch: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: StatusCode=400 -- Original Error: autorest/azure: Service returned an error. Status=400 Code="InvalidParameter" Message="The specified fault domain count 3 must fall in the range 1 to 2."'

- id: bug/azure-five-update-domains-assumed
  title: Azure Machines cannot be created because a region with one fault domain allows only one update domain
  pastTitle: Azure Machines could not be created because a region with one fault domain allowed only one update domain
  severity: critical
  bug:
    id: OCPBUGS-63729
    fixedIn:
    - {release: 4.16.54, id: OCPBUGS-66044}
    - {release: 4.17.46, id: OCPBUGS-65954}
    - {release: 4.18.30, id: OCPBUGS-65882}
    - {release: 4.20.6, id: OCPBUGS-65708}
    - {release: 4.21.1}
  platforms: [Azure]
  match:
  - object:
      kind: Machine
      cel: object.status.errorMessage.matches("(?is)update domain count must be 1")
      evidence: status.errorMessage
    literals: update domain count must be 1
  - object:
      kind: Machine
      cel: object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)update domain count must be 1"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: update domain count must be 1
  - event: {kind: Machine}
    literals: update domain count must be 1
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: update domain count must be 1
  explanation: >-
    The Machine API always creates an availability set with five update domains. Azure rejects that where the region has a single fault
    domain.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-azure#177", url: "https://github.com/openshift/machine-api-provider-azure/pull/177"}
  examples:
    match: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: Message="The update domain count must be 1 when fault domain count is 1."'
    noMatch: 'failed to create availability set demo-x7k2p_worker-as: compute.AvailabilitySetsClient#CreateOrUpdate: Failure responding to request: StatusCode=400 -- Original Error: autorest/azure: Service returned an error. Status=400 Code="InvalidParameter" Message="The specified fault domain count 3 must fall in the range 1 to 2."'

- id: bug/azure-evicted-spot-machine-stuck
  title: An Azure Spot Machine was evicted before its node joined, and is never replaced
  severity: warning
  bug:
    id: OCPBUGS-54617
    fixedIn:
    - {release: 4.16.42, id: OCPBUGS-56092}
    - {release: 4.17.30, id: OCPBUGS-55729}
    - {release: 4.18.13, id: OCPBUGS-55373}
    - {release: 4.19.0}
  platforms: [Azure]
  match:
  - object:
      kind: Machine
      cel: >-
        has(object.spec.providerSpec.value.spotVMOptions) && object.status.phase == 'Provisioned' &&
        object.metadata.annotations['machine.openshift.io/instance-state'] == 'Deallocated'
      evidence: [metadata, annotations, machine.openshift.io/instance-state]
    literals: Deallocated
  explanation: >-
    Spot VMs are created with the eviction policy Deallocate. An evicted VM therefore still exists, and its Machine stays in the Provisioned
    phase instead of failing.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-azure#142", url: "https://github.com/openshift/machine-api-provider-azure/pull/142"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {machine.openshift.io/instance-state: Deallocated}},
          spec: {providerSpec: {value: {spotVMOptions: {}}}}, status: {phase: Provisioned}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", annotations: {machine.openshift.io/instance-state: Deallocated}},
          spec: {providerSpec: {value: {}}}, status: {phase: Provisioned}}

- id: bug/azure-default-image-in-wrong-resource-group
  title: Azure Machines look for their default image in a resource group that the cluster does not use
  severity: critical
  bug:
    id: OCPBUGS-78424
    fixedIn:
    - {release: 4.17.52, id: OCPBUGS-79373}
    - {release: 4.18.37, id: OCPBUGS-78796}
    - {release: 4.19.27, id: OCPBUGS-78715}
    - {release: 4.20.18}
  platforms: [Azure]
  match:
  - object:
      kind: Machine
      cel: >-
        object.status.phase in ['Failed', 'Provisioning'] && [object.metadata.labels['machine.openshift.io/cluster-api-cluster'] +
        '-rg'].exists(group, object.spec.providerSpec.value.resourceGroup != group &&
        object.spec.providerSpec.value.image.resourceID.startsWith('/resourceGroups/' + group + '/'))
      evidence: spec.providerSpec.value.image.resourceID
    literals: /galleries/gallery_
  explanation: >-
    For a Machine without an image, the Machine API fills in an image in the resource group that is named after the infrastructure ID. This
    cluster was installed into another resource group, so that image does not exist.
  remedy: In the MachineSet, set spec.template.spec.providerSpec.value.image.resourceID to the image in the cluster's own resource group.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-operator#1481", url: "https://github.com/openshift/machine-api-operator/pull/1481"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", labels: {machine.openshift.io/cluster-api-cluster: demo-x7k2p}},
          spec: {providerSpec: {value: {resourceGroup: platform, image: {resourceID: /resourceGroups/demo-x7k2p-rg/providers/Microsoft.Compute/galleries/gallery_demo_x7k2p/images/demo-x7k2p-gen2/versions/latest}}}},
          status: {phase: Failed}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z", labels: {machine.openshift.io/cluster-api-cluster: demo-x7k2p}},
          spec: {providerSpec: {value: {resourceGroup: demo-x7k2p-rg, image: {resourceID: /resourceGroups/demo-x7k2p-rg/providers/Microsoft.Compute/galleries/gallery_demo_x7k2p/images/demo-x7k2p-gen2/versions/latest}}}},
          status: {phase: Failed}}

- id: bug/azure-stack-ignores-data-disks
  title: Machines on Azure Stack Hub are created without their data disks
  severity: warning
  bug:
    id: OCPBUGS-56664
    fixedIn:
    - {release: 4.17.44, id: OCPBUGS-63700}
    - {release: 4.18.28, id: OCPBUGS-63669}
    - {release: 4.19.19, id: OCPBUGS-63578}
    - {release: 4.20.2, id: OCPBUGS-63535}
    - {release: 4.21.1}
  match:
  - object:
      kind: Machine
      cel: size(object.spec.providerSpec.value.dataDisks) > 0
      evidence: spec.providerSpec.value.dataDisks
    literals: dataDisks
  corroborate:
  - object:
      kind: Infrastructure
      cel: object.status.platformStatus.azure.cloudName == 'AzureStackCloud'
      evidence: status.platformStatus.azure.cloudName
    literals: AzureStackCloud
  explanation: On Azure Stack Hub, the Machine API leaves dataDisks out of the request that creates a VM, and reports no error.
  causes: [machine/provisioned-no-node]
  references:
  - {title: "The fix: machine-api-provider-azure#168", url: "https://github.com/openshift/machine-api-provider-azure/pull/168"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {dataDisks: [{nameSuffix: data, diskSizeGB: 128, lun: 0}]}}}, status: {phase: Running}}
        ---
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {platformStatus: {type: Azure, azure: {cloudName: AzureStackCloud}}}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {dataDisks: [{nameSuffix: data, diskSizeGB: 128, lun: 0}]}}}, status: {phase: Running}}
        ---
        {apiVersion: config.openshift.io/v1, kind: Infrastructure, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {platformStatus: {type: Azure, azure: {cloudName: AzurePublicCloud}}}}

- id: bug/vsphere-clone-never-powered-on
  title: A cloned vSphere VM is never powered on because the Machine API lost its clone task
  severity: critical
  bug:
    id: OCPBUGS-1735
    fixedIn:
    - {release: 4.15.43, id: OCPBUGS-48105}
    - {release: 4.16.18, id: OCPBUGS-43433}
    - {release: 4.17.0}
  platforms: [VSphere]
  match:
  - object:
      kind: Machine
      cel: >-
        object.status.phase == 'Provisioning' && object.status.providerStatus.instanceState == 'poweredOff' &&
        !has(object.status.providerStatus.taskRef)
      evidence: status.providerStatus.instanceState
    literals: poweredOff
    for: "10m"
  explanation: >-
    The Machine API powers a VM on when the task that clones it has finished. It failed to save the ID of that task, so the VM stays powered
    off and the Machine stays in the Provisioning phase.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-operator#1321", url: "https://github.com/openshift/machine-api-operator/pull/1321"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {}}}, status: {phase: Provisioning, providerStatus: {instanceState: poweredOff}}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {}}}, status: {phase: Provisioning, providerStatus: {instanceState: poweredOff, taskRef: task-4812}}}

- id: bug/ibm-subnet-beyond-first-page
  title: IBM Cloud Machines cannot be created because their subnet is not found
  pastTitle: IBM Cloud Machines could not be created because their subnet was not found
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-36185
    fixedIn:
    - {release: 4.15.41, id: OCPBUGS-43675}
    - {release: 4.16.19, id: OCPBUGS-36698}
    - {release: 4.17.0}
  versions: ">=4.14.0"
  platforms: [IBMCloud]
  match:
  - object:
      kind: Machine
      cel: object.status.errorMessage.matches("(?is)could not retrieve subnet id of name")
      evidence: status.errorMessage
    literals: could not retrieve subnet id of name
  - object:
      kind: Machine
      cel: object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)could not retrieve subnet id of name"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: could not retrieve subnet id of name
  - event: {kind: Machine}
    literals: could not retrieve subnet id of name
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: could not retrieve subnet id of name
  explanation: >-
    The Machine API searches only the first 50 subnets for the name in the Machine. A subnet name that is really wrong gives the same
    message.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-ibmcloud#48", url: "https://github.com/openshift/machine-api-provider-ibmcloud/pull/48"}
  examples:
    match: "could not retrieve subnet id of name: demo-x7k2p-subnet-compute-us-east-1"
    noMatch: "could not retrieve image id of name: demo-x7k2p-rhcos"

- id: bug/ibm-security-group-protocol-any
  title: IBM Cloud Machines cannot be created because a security group has a rule with a new protocol value
  pastTitle: IBM Cloud Machines could not be created because a security group had a rule with a new protocol value
  severity: critical
  bug:
    id: OCPBUGS-77445
    fixedIn:
    - {release: 4.18.38, id: OCPBUGS-81647}
    - {release: 4.19.28, id: OCPBUGS-81483}
    - {release: 4.20.18, id: OCPBUGS-81317}
    - {release: 4.21.9}
  platforms: [IBMCloud]
  match:
  - object:
      kind: Machine
      cel: object.status.errorMessage.matches("(?is)discriminator property .protocol")
      evidence: status.errorMessage
    literals: unrecognized value for discriminator property
  - object:
      kind: Machine
      cel: object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)discriminator property .protocol"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: unrecognized value for discriminator property
  - event: {kind: Machine}
    literals: unrecognized value for discriminator property
    regexp: discriminator property .protocol
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: unrecognized value for discriminator property
    regexp: discriminator property .protocol
  explanation: >-
    The IBM Cloud SDK in the Machine API cannot read a security group rule whose protocol is "any". It fails to look up the security groups,
    and new Machines stay in the Provisioning phase.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-ibmcloud#91", url: "https://github.com/openshift/machine-api-provider-ibmcloud/pull/91"}
  examples:
    match: "error unmarshalling property 'rules' as []vpcv1.SecurityGroupRuleIntf: unrecognized value for discriminator property 'protocol': any"
    noMatch: "could not retrieve security group ids of names: map[workers:]"

- id: bug/openstack-machine-fails-on-transient-error
  title: An OpenStack Machine failed permanently after a temporary error in reading its user data
  pastTitle: An OpenStack Machine failed permanently after a temporary error in reading its user data
  severity: critical
  bug:
    id: OCPBUGS-34158
    fixedIn:
    - {release: 4.15.21, id: OCPBUGS-34665}
    - {release: 4.16.0}
  platforms: [OpenStack]
  match:
  - object:
      kind: Machine
      cel: >-
        object.status.errorMessage.matches("(?is)error creating bootstrap for.*(refused|timeout|timed
        out|deadline|EOF|etcdserver|connection|unable to handle)")
      evidence: status.errorMessage
    literals: error creating bootstrap for
  - object:
      kind: Machine
      cel: >-
        object.status.providerStatus.conditions.exists(c, c.status == "False" && c.message.matches("(?is)error creating bootstrap
        for.*(refused|timeout|timed out|deadline|EOF|etcdserver|connection|unable to handle)"))
      evidence: status.providerStatus.conditions.status=False.message
    literals: error creating bootstrap for
  - event: {kind: Machine}
    literals: error creating bootstrap for
    regexp: error creating bootstrap for.*(refused|timeout|timed out|deadline|EOF|etcdserver|connection|unable to handle)
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: error creating bootstrap for
    regexp: error creating bootstrap for.*(refused|timeout|timed out|deadline|EOF|etcdserver|connection|unable to handle)
  explanation: >-
    The Machine API treats every error in reading the user data Secret as an invalid configuration, so a short outage of the API server
    moves the Machine to the Failed phase.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-openstack#120", url: "https://github.com/openshift/machine-api-provider-openstack/pull/120"}
  examples:
    match: 'error creating bootstrap for demo-x7k2p-worker-4hq9z: Get "https://172.30.0.1:443/api/v1/namespaces/openshift-machine-api/secrets/worker-user-data": dial tcp 172.30.0.1:443: connect: connection refused'
    noMatch: 'error creating bootstrap for demo-x7k2p-worker-4hq9z: secrets "worker-user-data" not found'

- id: bug/openstack-primary-port-detached-first
  title: An OpenStack Machine cannot be deleted because the cloud does not allow its primary port to be detached
  pastTitle: An OpenStack Machine could not be deleted because the cloud did not allow its primary port to be detached
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-65712
    fixedIn:
    - {release: 4.18.34, id: OCPBUGS-74986}
    - {release: 4.19.24, id: OCPBUGS-74586}
    - {release: 4.20.13, id: OCPBUGS-74226}
    - {release: 4.21.1}
  platforms: [OpenStack]
  match:
  - event: {kind: Machine}
    literals: [Failed to delete attach interface, /os-interface/]
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: [Failed to delete attach interface, /os-interface/]
    regexp: error|fail
  explanation: >-
    The Machine API detaches the ports of a server before it deletes the server. Where a policy forbids detaching the primary port, the
    deletion never finishes. An outage of the compute service can give a similar error.
  causes: [machine/deletion-blocked, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-provider-openstack#152", url: "https://github.com/openshift/machine-api-provider-openstack/pull/152"}
  examples:
    match: "Failed to delete attach interface: instance 8d1c5f0e, port 42a7b9c3: Request forbidden"
    noMatch: "Failed to delete port 42a7b9c3: Request forbidden"

- id: bug/openstack-event-for-every-reconcile
  title: The OpenStack Machine controller records an event each time that it checks a Machine
  pastTitle: The OpenStack Machine controller recorded an event each time that it checked a Machine
  severity: info
  role: hint
  bug:
    id: OCPBUGS-69644
    fixedIn:
    - {release: 4.18.37, id: OCPBUGS-69648}
    - {release: 4.19.27, id: OCPBUGS-69646}
    - {release: 4.20.16, id: OCPBUGS-69645}
    - {release: 4.21.3}
  versions: ">=4.14.0"
  platforms: [OpenStack]
  match:
  - event: {kind: Machine, reason: Reconciled}
    count: 100
    while: any
  explanation: The controller records a Reconciled event even when nothing has changed. The events are harmless, but they fill the event log.
  references:
  - {title: "The fix: machine-api-provider-openstack#143", url: "https://github.com/openshift/machine-api-provider-openstack/pull/143"}
  examples:
    match: Reconciled machine demo-x7k2p-worker-4hq9z
    noMatch:
      text: Reconciled machine demo-x7k2p-worker-4hq9z
      count: 3

- id: bug/aws-instance-leaked
  title: An EC2 instance that belongs to no Machine keeps trying to join the cluster
  pastTitle: An EC2 instance that belonged to no Machine kept trying to join the cluster
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-72523
    fixedIn:
    - {release: 4.16.56, id: OCPBUGS-73903}
    - {release: 4.17.48, id: OCPBUGS-73822}
    - {release: 4.18.32, id: OCPBUGS-73789}
    - {release: 4.19.23, id: OCPBUGS-73729}
    - {release: 4.20.12, id: OCPBUGS-72570}
    - {release: 4.21.1}
  versions: ">=4.14.0"
  platforms: [AWS]
  match:
  - log: {namespace: openshift-cluster-machine-approver, container: machine-approver-controller}
    literals: failed to find machine for node
    minutes: 5
  corroborate:
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: [attempted to update machine but no instances found, Failed to find existing instance by id, Possible eventual-consistency discrepancy]
    window: "24h"
  explanation: >-
    When AWS does not yet list an instance that was just created, the Machine API forgets it and creates another. The first instance keeps
    running, and its certificate requests are never approved.
  causes: [logs/error-flood]
  causesAnywhere: [machine/csr-pending-node-client]
  references:
  - {title: "The fix: machine-api-provider-aws#168", url: "https://github.com/openshift/machine-api-provider-aws/pull/168"}
  examples:
    match:
      text: "csr-8b2mz: failed to find machine for node ip-10-0-41-7.ec2.internal, cannot approve"
      with: "demo-x7k2p-worker-4hq9z: attempted to update machine but no instances found"
    noMatch:
      text: "csr-8b2mz: failed to find machine for node ip-10-0-41-7.ec2.internal, cannot approve"
      with: "demo-x7k2p-worker-4hq9z: Updating status"

- id: bug/aws-user-data-secret-without-name
  title: An AWS Machine stays in the Provisioning phase because its userDataSecret has no name
  severity: critical
  bug:
    id: OCPBUGS-55135
    fixedIn:
    - {release: 4.19.10, id: OCPBUGS-60427}
    - {release: 4.20.0}
  platforms: [AWS]
  match:
  - object:
      kind: Machine
      cel: >-
        !has(object.status.nodeRef) && !(has(object.spec.providerSpec.value.userDataSecret.name) &&
        object.spec.providerSpec.value.userDataSecret.name != '')
      evidence: spec.providerSpec.value.userDataSecret
    literals: userDataSecret
  explanation: The Machine API accepts a userDataSecret without a name, and then cannot read the user data that a new instance needs.
  remedy: >-
    In the MachineSet, set spec.template.spec.providerSpec.value.userDataSecret.name to the Secret that the other workers use, which is
    usually worker-user-data.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood]
  references:
  - {title: "The fix: machine-api-operator#1403", url: "https://github.com/openshift/machine-api-operator/pull/1403"}
  examples:
    match:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {userDataSecret: {}}}}, status: {phase: Provisioning}}
    noMatch:
      objects: |
        {apiVersion: machine.openshift.io/v1beta1, kind: Machine, metadata: {name: demo-x7k2p-worker-4hq9z, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {providerSpec: {value: {userDataSecret: {name: worker-user-data}}}}, status: {phase: Provisioning}}

- id: bug/gcp-invalid-zone-never-fails
  title: A GCP Machine with an invalid zone neither fails nor can be deleted
  pastTitle: A GCP Machine with an invalid zone neither failed nor could be deleted
  severity: warning
  bug:
    id: OCPBUGS-43531
    fixedIn:
    - {release: 4.16.32, id: OCPBUGS-48484}
    - {release: 4.18.0, id: OCPBUGS-47790}
  platforms: [GCP]
  match:
  - condition: {kind: Machine, type: InstanceExists, status: ["Unknown", "False"]}
    literals: unable to verify project/zone exists
    regexp: Error 400.*field 'zone'
  - log: {namespace: openshift-machine-api, container: machine-controller}
    literals: unable to verify project/zone exists
    regexp: Error 400.*field 'zone'
  explanation: >-
    GCP now answers a request for an unknown zone with status 400 instead of 404. The Machine API takes that for a temporary error, and
    retries forever.
  remedy: Correct the zone in the MachineSet.
  causes: [machine/create-failed, machine/set-replicas-unavailable, machine/provisioned-no-node, machine/provider-unreachable, machine/instance-stopped, machine/cpms-degraded, logs/error-flood, machine/deletion-blocked]
  references:
  - {title: "The fix: machine-api-provider-gcp#106", url: "https://github.com/openshift/machine-api-provider-gcp/pull/106"}
  examples:
    match: "unable to verify project/zone exists: demo/us-central1-x; err: googleapi: Error 400: Invalid value for field 'zone': 'us-central1-x'"
    noMatch: "unable to verify project/zone exists: demo/us-central1-a; err: context deadline exceeded"

- id: bug/aws-machine-controller-leaks-memory
  title: The AWS machine controller uses more and more memory
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-38759
    fixedIn:
    - {release: 4.16.52, id: OCPBUGS-63140}
    - {release: 4.18.28, id: OCPBUGS-63138}
    - {release: 4.21.1}
  versions: ">=4.14.0"
  platforms: [AWS]
  match:
  - object:
      kind: Pod
      namespace: openshift-machine-api
      name: machine-api-controllers-*
      cel: >-
        object.status.containerStatuses.exists(c, c.name == "machine-controller" && has(c.lastState.terminated) &&
        c.lastState.terminated.reason == "OOMKilled" && now - timestamp(c.lastState.terminated.finishedAt) < duration("24h"))
      evidence: status.containerStatuses.name=machine-controller.lastState.terminated.reason
    literals: OOMKilled
  explanation: >-
    The controller writes its credentials to a file with a new name for each AWS session, and memory is kept for every such name. Its memory
    use grows until it is restarted.
  causes: [workload/container-oom-killed, workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: machine-api-provider-aws#144", url: "https://github.com/openshift/machine-api-provider-aws/pull/144"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: machine-api-controllers-5f7b-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: machine-controller}]},
          status: {phase: Running, containerStatuses: [{name: machine-controller, restartCount: 3, ready: true, lastState: {terminated: {reason: OOMKilled, exitCode: 137, finishedAt: "2026-03-04T11:40:00Z"}}}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: machine-api-controllers-5f7b-x2x4k, namespace: openshift-machine-api, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: machine-controller}]},
          status: {phase: Running, containerStatuses: [{name: machine-controller, restartCount: 3, ready: true, lastState: {terminated: {reason: Error, exitCode: 137, finishedAt: "2026-03-04T11:40:00Z"}}}]}}

- id: bug/capi-operator-uses-old-openstack-api
  title: The Cluster API operator crashes because it asks for an OpenStack API version that is not served
  pastTitle: The Cluster API operator crashed because it asked for an OpenStack API version that was not served
  severity: critical
  bug:
    id: OCPBUGS-41576
    fixedIn:
    - {release: 4.17.1}
  versions: ">=4.17.0"
  match:
  - log: {namespace: openshift-cluster-api, container: cluster-capi-operator}
    literals: infrastructure.cluster.x-k8s.io/v1alpha7
    regexp: no matches for|could not find|unable to retrieve
  explanation: >-
    With the TechPreviewNoUpgrade feature set, the operator watches OpenStackCluster objects in version v1alpha7. The OpenStack provider of
    this release no longer serves that version.
  affects:
  - {kind: ClusterOperator, name: cluster-api}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: cluster-capi-operator#205", url: "https://github.com/openshift/cluster-capi-operator/pull/205"}
  examples:
    match: no matches for kind "OpenStackCluster" in version "infrastructure.cluster.x-k8s.io/v1alpha7"
    noMatch: no matches for kind "OpenStackCluster" in version "infrastructure.cluster.x-k8s.io/v1beta1"
