# Known bugs of OLM v0 and its catalogs.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/catalog-operator-panics-sorting-unpack-jobs
  title: The catalog operator crashes when a bundle has two unpack Jobs that have not failed
  pastTitle: The catalog operator crashed when a bundle had two unpack Jobs that had not failed
  severity: critical
  bug:
    id: OCPBUGS-79400
    fixedIn:
    - {release: 4.18.38, id: OCPBUGS-81473}
    - {release: 4.19.28, id: OCPBUGS-79700}
    - {release: 4.20.18, id: OCPBUGS-79681}
    - {release: 4.21.9}
  match:
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: bundle.sortUnpackJobs
  explanation: >-
    The catalog operator sorts the unpack Jobs of a bundle by the time at which they failed, and panics if two of them have not failed.
    While it is down, no operator is installed or updated.
  affects:
  - {kind: ClusterOperator, name: operator-lifecycle-manager-catalog}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  causesAnywhere: [olm/subscription-stalled, olm/installplan-missing, olm/installplan-stuck]
  references:
  - {title: "The fix: operator-framework-olm#1273", url: "https://github.com/openshift/operator-framework-olm/pull/1273"}
  examples:
    match: github.com/operator-framework/operator-lifecycle-manager/pkg/controller/bundle.sortUnpackJobs.func1(0x1, 0x0)
    noMatch: github.com/operator-framework/operator-lifecycle-manager/pkg/controller/bundle.(*ConfigMapUnpacker).ensureJob(0xc000512000)

- id: bug/olm-restarts-over-unlabeled-objects
  title: OLM keeps restarting because some of its objects lack the olm.managed label
  pastTitle: OLM kept restarting because some of its objects lacked the olm.managed label
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-56034
    fixedIn:
    - {release: 4.15.53, id: OCPBUGS-56463}
    - {release: 4.16.42, id: OCPBUGS-56358}
    - {release: 4.17.31, id: OCPBUGS-56250}
    - {release: 4.18.14, id: OCPBUGS-56098}
    - {release: 4.19.0}
  versions: ">=4.15.0"
  match:
  - log: {namespace: openshift-operator-lifecycle-manager, container: [olm-operator, catalog-operator]}
    literals: found nonconforming items
    while: unhealthy
  corroborate:
  - log: {namespace: openshift-operator-lifecycle-manager, container: [olm-operator, catalog-operator]}
    literals: detected that every object is labelled, exiting
  - container: {namespace: openshift-operator-lifecycle-manager, reason: CrashLoopBackOff}
  explanation: >-
    Since OpenShift 4.15, each object that OLM manages must have the label olm.managed=true. If OLM finds an object that it cannot label, it
    exits again and again. The fix only makes the log report this as an error, so the objects must be corrected in any case.
  remedy: The log names the kind of the objects. Add the label olm.managed=true to those that belong to an operator that OLM installed.
  affects:
  - {kind: ClusterOperator, name: operator-lifecycle-manager}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: operator-framework-olm#1010", url: "https://github.com/openshift/operator-framework-olm/pull/1010"}
  examples:
    match:
      text: level=info msg="found nonconforming items" gvr="apiextensions.k8s.io/v1, Resource=customresourcedefinitions" nonconforming=1
      with: level=info msg="detected that every object is labelled, exiting to re-start the process..."
    noMatch:
      text: level=info msg="labeller sync complete"
      with: level=info msg="detected that every object is labelled, exiting to re-start the process..."

- id: bug/olm-resolves-namespace-twice
  title: "{{object|A Subscription}} has lost its link to the installed ClusterServiceVersion"
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-45845
    fixedIn:
    - {release: 4.15.48, id: OCPBUGS-48662}
    - {release: 4.16.32, id: OCPBUGS-48661}
    - {release: 4.17.14}
    - {release: 4.18.0, id: OCPBUGS-48660}
  versions: ">=4.14.0 <4.18.0"
  match:
  - object:
      kind: Subscription.operators.coreos.com
      cel: >-
        !has(object.status.installedCSV) && object.status.conditions.exists(c, c.type == 'ResolutionFailed' && c.status == 'True' &&
        c.message.contains('is not referenced by a subscription') && c.message.contains('clusterserviceversion ' + object.spec.name + '.'))
      evidence: status.conditions.type=ResolutionFailed.message
    literals: is not referenced by a subscription
  explanation: >-
    OLM can resolve one namespace twice at the same time. The ClusterServiceVersion is then created but not recorded in the Subscription,
    and every later resolution in that namespace fails. Deleting a Subscription and creating it again has the same result.
  causes: [olm/orphaned-csv, olm/resolution-failed, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#948", url: "https://github.com/openshift/operator-framework-olm/pull/948"}
  examples:
    match:
      objects: >-
        {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: backup, namespace: shop}, spec: {name: backup},
        status: {conditions: [{type: ResolutionFailed, status: "True", message: "constraints not satisfiable:
        clusterserviceversion backup.v2.8.1 exists and is not referenced by a subscription, subscription backup exists"}]}}
    noMatch:
      objects: >-
        {apiVersion: operators.coreos.com/v1alpha1, kind: Subscription, metadata: {name: backup, namespace: shop}, spec: {name: backup},
        status: {installedCSV: backup.v2.8.0, conditions: [{type: ResolutionFailed, status: "True", message: "constraints not satisfiable:
        clusterserviceversion backup.v2.8.1 exists and is not referenced by a subscription, subscription backup exists"}]}}

- id: bug/olm-reads-catalog-for-every-subscription
  title: OLM overloads the catalog pods by reading a whole catalog for each Subscription
  pastTitle: OLM overloaded the catalog pods by reading a whole catalog for each Subscription
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-48644
    fixedIn:
    - {release: 4.15.45, id: OCPBUGS-48697}
    - {release: 4.16.33, id: OCPBUGS-48696}
    - {release: 4.17.15, id: OCPBUGS-48695}
    - {release: 4.18.0}
  versions: ">=4.15.0 <4.18.0"
  match:
  - condition: {kind: Subscription, type: ResolutionFailed, status: "True"}
    literals: error encountered while listing bundles
    regexp: DeadlineExceeded|context deadline exceeded
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: error encountered while listing bundles
    regexp: DeadlineExceeded|context deadline exceeded
    count: 3
  explanation: >-
    The catalog operator reads the whole catalog each time that it reconciles a Subscription. The catalog pods then use much CPU, the
    requests time out, and operators are not installed or updated.
  causes: [olm/resolution-failed, olm/catalog-unreachable, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#958", url: "https://github.com/openshift/operator-framework-olm/pull/958"}
  examples:
    match: "error using catalogsource openshift-marketplace/redhat-operators: error encountered while listing bundles: rpc error: code = DeadlineExceeded desc = context deadline exceeded"
    noMatch: "error using catalogsource openshift-marketplace/redhat-operators: error encountered while listing bundles: rpc error: code = Unavailable desc = error reading from server: EOF"

- id: bug/olm-catalog-cache-expires-too-often
  title: OLM reads the catalogs so often that the requests time out
  pastTitle: OLM read the catalogs so often that the requests timed out
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-43966
    fixedIn:
    - {release: 4.16.46, id: OCPBUGS-57429}
    - {release: 4.17.37, id: OCPBUGS-57428}
    - {release: 4.18.20, id: OCPBUGS-57427}
    - {release: 4.19.1, id: OCPBUGS-57352}
    - {release: 4.20.0}
  versions: ">=4.16.33 <4.17.0 || >=4.17.15"
  match:
  - condition: {kind: Subscription, type: ResolutionFailed, status: "True"}
    literals: error encountered while listing bundles
    regexp: DeadlineExceeded|context deadline exceeded
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: error encountered while listing bundles
    regexp: DeadlineExceeded|context deadline exceeded
    count: 3
  explanation: >-
    The catalog operator discards its copy of each catalog after five minutes. With many Subscriptions and large catalogs, the new reads
    time out and add more load, so operators are not installed or updated.
  causes: [olm/resolution-failed, olm/catalog-unreachable, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#1022", url: "https://github.com/openshift/operator-framework-olm/pull/1022"}
  examples:
    match: "error using catalogsource openshift-marketplace/redhat-operators: error encountered while listing bundles: rpc error: code = DeadlineExceeded desc = context deadline exceeded"
    noMatch: "error using catalogsource openshift-marketplace/redhat-operators: error encountered while listing bundles: rpc error: code = Unavailable desc = error reading from server: EOF"

- id: bug/olm-lists-all-resources-at-once
  title: An operator update is blocked because OLM cannot list all of its custom resources in one request
  pastTitle: An operator update was blocked because OLM could not list all of its custom resources in one request
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-41549
    fixedIn:
    - {release: 4.15.34, id: OCPBUGS-41819}
    - {release: 4.16.14, id: OCPBUGS-41677}
    - {release: 4.17.0}
  versions: ">=4.12.0"
  match:
  - object:
      kind: InstallPlan
      cel: >-
        object.status.phase != 'Complete' && object.status.message.matches('error listing resources in GroupVersionResource.*(timeout|timed
        out|deadline exceeded|in the time allotted|stream error)') && !object.status.message.contains('webhook')
      evidence: status.message
    literals: error listing resources in GroupVersionResource
  - condition: {kind: InstallPlan, type: Installed, status: "False"}
    literals: error listing resources in GroupVersionResource
    regexp: timeout|timed out|deadline exceeded|in the time allotted|stream error
    unless: webhook
  - condition: {kind: Subscription, type: InstallPlanFailed, status: "True"}
    literals: error listing resources in GroupVersionResource
    regexp: timeout|timed out|deadline exceeded|in the time allotted|stream error
    unless: webhook
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: error listing resources in GroupVersionResource
    regexp: timeout|timed out|deadline exceeded|in the time allotted|stream error
    unless: webhook
  explanation: >-
    Before OLM updates a CRD, it validates every existing resource, and it fetches all of them in one request. With very many resources, that
    request times out and the InstallPlan does not finish. A slow API server gives the same error.
  causes: [olm/crd-listing-failed, olm/installplan-failed, olm/installplan-stuck, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#864", url: "https://github.com/openshift/operator-framework-olm/pull/864"}
  examples:
    match: 'error validating existing CRs against new CRD''s schema for "backups.example.com": error listing resources in GroupVersionResource schema.GroupVersionResource{Group:"example.com", Version:"v1", Resource:"backups"}: the server was unable to return a response in the time allotted, but may still be processing the request'
    noMatch: 'error listing resources in GroupVersionResource schema.GroupVersionResource{Group:"example.com", Version:"v1", Resource:"backups"}: conversion webhook for example.com/v1, Kind=Backup failed: context deadline exceeded'

- id: bug/olm-validates-without-conversion-webhook
  title: OLM blocks an operator update because it validates existing resources without the new conversion webhook
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-35373
    fixedIn:
    - {release: 4.15.19, id: OCPBUGS-35720}
    - {release: 4.16.1}
  versions: ">=4.14.0"
  match:
  - object:
      kind: InstallPlan
      cel: object.status.phase != 'Complete' && object.status.message.contains('updated validation is too restrictive')
      evidence: status.message
    literals: updated validation is too restrictive
  - condition: {kind: InstallPlan, type: Installed, status: "False"}
    literals: updated validation is too restrictive
  - condition: {kind: Subscription, type: InstallPlanFailed, status: "True"}
    literals: updated validation is too restrictive
  corroborate:
  - object:
      kind: ClusterServiceVersion
      cel: object.status.phase == 'Pending' && object.spec.webhookdefinitions.exists(w, w.type == 'ConversionWebhook')
      evidence: spec.webhookdefinitions.type=ConversionWebhook.type
    literals: ConversionWebhook
  explanation: >-
    The new version of the operator converts its resources with a webhook, which does not run until the update is done. OLM validates the
    unconverted resources against the new CRD, and rejects the update.
  causes: [olm/crd-validation-incompatible, olm/crd-validation-undecided, olm/installplan-failed]
  references:
  - {title: "The fix: operator-framework-olm#789", url: "https://github.com/openshift/operator-framework-olm/pull/789"}
  examples:
    match:
      text: 'error validating example.com/v1, Kind=Backup "shop/nightly": updated validation is too restrictive: [].spec.target: Required value'
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: backup-operator.v2.9.0, namespace: backup, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {webhookdefinitions: [{type: ConversionWebhook}]}, status: {phase: Pending}}
    noMatch:
      text: 'error validating example.com/v1, Kind=Backup "shop/nightly": updated validation is too restrictive: [].spec.target: Required value'
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: backup-operator.v2.9.0, namespace: backup, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {webhookdefinitions: [{type: ValidatingAdmissionWebhook}]}, status: {phase: Pending}}

- id: bug/olm-misses-old-unpack-job
  title: An operator cannot be installed because an unpack Job of an earlier installation still exists
  pastTitle: An operator could not be installed because an unpack Job of an earlier installation still existed
  severity: warning
  bug:
    id: OCPBUGS-36450
    fixedIn:
    - {release: 4.15.23, id: OCPBUGS-36451}
    - {release: 4.16.4}
  versions: ">=4.14.0"
  match:
  - condition: {kind: Subscription, type: [BundleUnpackFailed, BundleUnpacking, ResolutionFailed], status: "True"}
    literals: jobs.batch
    regexp: jobs\.batch "[0-9a-f]+" already exists
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: bundle unpacking failed with an error
    regexp: jobs\.batch "[0-9a-f]+" already exists
  explanation: >-
    OLM looks for the unpack Job of a bundle by a label that Jobs from older releases do not have. It misses the old Job, and then cannot
    create a new one with the same name.
  causes: [olm/bundle-unpack-deadline, logs/error-flood]
  causesAnywhere: [olm/subscription-stalled, olm/installplan-missing]
  references:
  - {title: "The fix: operator-framework-olm#810", url: "https://github.com/openshift/operator-framework-olm/pull/810"}
  examples:
    match: 'bundle unpacking failed with an error: jobs.batch "3f1c9a7be04d52" already exists'
    noMatch: "bundle unpacking failed with an error: jobs.batch is forbidden: exceeded quota: jobs"

- id: bug/olm-creates-objects-that-exist
  title: OLM fails {{owner|an operator}} because it tries to create objects that already exist
  pastTitle: OLM failed {{owner|an operator}} because it tried to create objects that already existed
  severity: critical
  bug:
    id: OCPBUGS-24009
    fixedIn:
    - {release: 4.15.11, id: OCPBUGS-32311}
    - {release: 4.16.0}
  versions: ">=4.15.0"
  match:
  - object:
      kind: ClusterServiceVersion
      cel: "object.status.phase != 'Succeeded' && object.status.message.matches('install strategy failed: .*already exists')"
      evidence: status.message
    literals: install strategy failed
  - event: {kind: ClusterServiceVersion}
    literals: install strategy failed
    regexp: already exists
  explanation: >-
    OLM caches only the objects that have its label. It does not see the Services and role bindings that an older release created, tries to
    create them again, and marks the ClusterServiceVersion as failed.
  causes: [olm/csv-not-succeeded, olm/subscription-stalled, olm/packageserver-unavailable]
  references:
  - {title: "The fix: operator-framework-olm#736", url: "https://github.com/openshift/operator-framework-olm/pull/736"}
  examples:
    match:
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: backup-operator.v2.8.1, namespace: backup, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Failed, reason: InstallComponentFailed, message: 'install strategy failed: rolebindings.rbac.authorization.k8s.io "backup-operator-service-auth-reader" already exists'}}
    noMatch:
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: ClusterServiceVersion, metadata: {name: backup-operator.v2.8.1, namespace: backup, creationTimestamp: "2026-03-04T08:00:00Z"},
          status: {phase: Failed, reason: InstallComponentFailed, message: 'install strategy failed: deployments.apps "backup-operator" is forbidden: exceeded quota: compute'}}

- id: bug/catalog-image-never-pulled-again
  title: The operator catalogs are never refreshed
  severity: warning
  bug:
    id: OCPBUGS-30132
    fixedIn:
    - {release: 4.15.2, id: OCPBUGS-30193}
    - {release: 4.16.0}
  versions: ">=4.15.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-marketplace
      cel: object.spec.initContainers.exists(c, c.name == 'extract-content' && c.imagePullPolicy == 'IfNotPresent' && !c.image.contains('@'))
      evidence: spec.initContainers.name=extract-content.imagePullPolicy
    literals: extract-content
  explanation: >-
    The catalog pods pull their index image only if the node does not have it yet. They keep serving the old content of the tag, so new
    operator versions do not appear.
  causes: [olm/catalog-behind]
  references:
  - {title: "The fix: operator-framework-olm#711", url: "https://github.com/openshift/operator-framework-olm/pull/711"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}},
          spec: {initContainers: [{name: extract-content, image: "registry.redhat.io/redhat/redhat-operator-index:v4.15", imagePullPolicy: IfNotPresent}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}},
          spec: {initContainers: [{name: extract-content, image: "registry.redhat.io/redhat/redhat-operator-index:v4.15", imagePullPolicy: Always}]}}

- id: bug/catalog-pod-stays-on-lost-node
  title: The catalog pod {{name|on an unreachable node}} is not replaced after its node failed
  severity: warning
  bug:
    id: OCPBUGS-32183
    fixedIn:
    - {release: 4.15.20, id: OCPBUGS-35305}
    - {release: 4.16.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-marketplace
      cel: >-
        'olm.catalogSource' in object.metadata.labels && now - timestamp(object.metadata.deletionTimestamp) > duration('5m') &&
        object.status.conditions.exists(c, c.type == 'DisruptionTarget' && c.reason == 'DeletionByTaintManager')
      evidence: status.conditions.type=DisruptionTarget.reason
    literals: DeletionByTaintManager
  explanation: >-
    A pod on an unreachable node stays in the Terminating state. OLM still counts it as the pod of its CatalogSource and starts no other, so
    the operators of that catalog cannot be installed or updated.
  causesAnywhere: [olm/catalog-unreachable]
  causedBy: [node/not-ready, node/status-unknown]
  references:
  - {title: "The fix: operator-framework-olm#779", url: "https://github.com/openshift/operator-framework-olm/pull/779"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}, deletionTimestamp: "2026-03-04T11:00:00Z"},
          status: {conditions: [{type: DisruptionTarget, status: "True", reason: DeletionByTaintManager}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}, deletionTimestamp: "2026-03-04T11:00:00Z"},
          status: {conditions: [{type: DisruptionTarget, status: "True", reason: EvictionByEvictionAPI}]}}

- id: bug/unpolled-catalog-pod-stays-on-lost-node
  title: The pod of a CatalogSource without registryPoll is not replaced after its node failed
  severity: warning
  bug:
    id: OCPBUGS-39574
    fixedIn:
    - {release: 4.16.12, id: OCPBUGS-41217}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-marketplace
      cel: >-
        'olm.catalogSource' in object.metadata.labels && now - timestamp(object.metadata.deletionTimestamp) > duration('5m') &&
        object.status.conditions.exists(c, c.type == 'DisruptionTarget' && c.reason == 'DeletionByTaintManager')
      evidence: status.conditions.type=DisruptionTarget.reason
    literals: DeletionByTaintManager
  corroborate:
  - object:
      kind: CatalogSource
      cel: >-
        !(has(object.spec.updateStrategy) && has(object.spec.updateStrategy.registryPoll)) &&
        object.status.connectionState.lastObservedState != 'READY'
      evidence: status.connectionState.lastObservedState
  explanation: >-
    OLM removes a catalog pod from an unreachable node only while it polls for a new image. A CatalogSource without
    spec.updateStrategy.registryPoll therefore stays unreachable.
  causesAnywhere: [olm/catalog-unreachable]
  causedBy: [node/not-ready, node/status-unknown]
  references:
  - {title: "The fix: operator-framework-olm#854", url: "https://github.com/openshift/operator-framework-olm/pull/854"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}, deletionTimestamp: "2026-03-04T11:00:00Z"},
          status: {conditions: [{type: DisruptionTarget, status: "True", reason: DeletionByTaintManager}]}}
        ---
        {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: redhat-operators, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {sourceType: grpc}, status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: redhat-operators-9ll4n, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z", labels: {olm.catalogSource: redhat-operators}, deletionTimestamp: "2026-03-04T11:00:00Z"},
          status: {conditions: [{type: DisruptionTarget, status: "True", reason: DeletionByTaintManager}]}}
        ---
        {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: redhat-operators, namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {sourceType: grpc, updateStrategy: {registryPoll: {interval: "10m"}}},
          status: {connectionState: {lastObservedState: TRANSIENT_FAILURE}}}

- id: bug/olm-needs-service-account-token-secret
  title: OLM cannot use the service account of an OperatorGroup because it has no token Secret
  pastTitle: OLM could not use the service account of an OperatorGroup because it had no token Secret
  severity: critical
  bug:
    id: OCPBUGS-42360
    fixedIn:
    - {release: 4.16.24, id: OCPBUGS-44802}
    - {release: 4.17.6, id: OCPBUGS-44760}
    - {release: 4.18.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: InstallPlan
      cel: object.status.phase != 'Complete' && object.status.message.contains('the service account does not have any API secret')
      evidence: status.message
    literals: the service account does not have any API secret
  - condition: {kind: InstallPlan, type: Installed, status: "False"}
    literals: the service account does not have any API secret
  - condition: {kind: Subscription, type: InstallPlanFailed, status: "True"}
    literals: the service account does not have any API secret
  - log: {namespace: openshift-operator-lifecycle-manager, container: catalog-operator}
    literals: the service account does not have any API secret
  explanation: >-
    When an OperatorGroup names a service account, OLM installs operators with a token from a Secret of that account. Kubernetes no longer
    creates such Secrets, and OLM does not request a token in another way.
  causes: [olm/installplan-failed, olm/installplan-stuck]
  causesAnywhere: [olm/installplan-stuck, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#900", url: "https://github.com/openshift/operator-framework-olm/pull/900"}
  examples:
    match: the service account does not have any API secret sa=backup/installer
    noMatch: attenuated service account query failed - no operator group found that is managing this namespace

- id: bug/unpack-job-lacks-control-plane-toleration
  title: Operator bundles cannot be unpacked because every node has a taint that the unpack Job does not tolerate
  severity: warning
  bug:
    id: OCPBUGS-58349
    fixedIn:
    - {release: 4.18.21, id: OCPBUGS-59421}
    - {release: 4.19.5, id: OCPBUGS-59258}
    - {release: 4.20.0}
  versions: ">=4.14.0"
  match:
  - object:
      kind: Pod
      namespace: openshift-marketplace
      cel: >-
        object.spec.containers[0].name == 'extract' && object.status.conditions.exists(c, c.type == 'PodScheduled' && c.status == 'False' &&
        c.message.contains('node-role.kubernetes.io/master') &&
        !c.message.matches('Insufficient|node.kubernetes.io/|unschedulable|affinity|Too many pods'))
      evidence: status.conditions.type=PodScheduled.message
    literals: Unschedulable
  explanation: >-
    The Job that unpacks a bundle does not tolerate the taint of the control-plane nodes, although the catalog operator does. If all workers
    are tainted as well, no operator can be installed or updated.
  causes: [workload/pod-unschedulable-placement, workload/job-failed]
  causesAnywhere: [olm/bundle-unpack-deadline, olm/subscription-stalled]
  references:
  - {title: "The fix: operator-framework-olm#1040", url: "https://github.com/openshift/operator-framework-olm/pull/1040"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: "3f1c9a7be04d52-x7k2p", namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: extract}]},
          status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/5 nodes are available: 2 node(s) had untolerated taint {dedicated: db}, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }."}]}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: Pod, metadata: {name: "3f1c9a7be04d52-x7k2p", namespace: openshift-marketplace, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {containers: [{name: extract}]},
          status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable, message: "0/5 nodes are available: 2 Insufficient cpu, 3 node(s) had untolerated taint {node-role.kubernetes.io/master: }."}]}}

- id: bug/catalog-pod-ignores-restricted-namespace
  title: OLM creates the pod of {{object|a CatalogSource}} without the security settings that its namespace requires
  severity: critical
  bug:
    id: OCPBUGS-34979
    fixedIn:
    - {release: 4.16.3}
  match:
  - object:
      kind: CatalogSource
      cel: >-
        object.status.message.contains('violates PodSecurity "restricted') && !(has(object.spec.grpcPodConfig) &&
        has(object.spec.grpcPodConfig.securityContextConfig))
      evidence: status.message
    literals: violates
  per: object
  explanation: >-
    If a CatalogSource does not set securityContextConfig, OLM creates its pod in legacy mode, even in a namespace that enforces the
    restricted level. Pod Security admission rejects that pod, so the catalog is not served.
  remedy: >-
    Set spec.grpcPodConfig.securityContextConfig to restricted in the CatalogSource. An old catalog image must first be rebuilt with a
    version of opm that supports that mode.
  causes: ["olm/catalog-*", apiserver/pod-security-rejects-pod, logs/error-flood]
  references:
  - {title: "The fix: operator-framework-olm#788", url: "https://github.com/openshift/operator-framework-olm/pull/788"}
  examples:
    match:
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: tools, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {sourceType: grpc},
          status: {message: 'couldn''t ensure registry server - error ensuring pod: : error creating new pod: tools-: pods "tools-b7k2d" is forbidden: violates PodSecurity "restricted:latest"'}}
    noMatch:
      objects: |
        {apiVersion: operators.coreos.com/v1alpha1, kind: CatalogSource, metadata: {name: tools, namespace: shop, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {sourceType: grpc, grpcPodConfig: {securityContextConfig: legacy}},
          status: {message: 'couldn''t ensure registry server - error ensuring pod: : error creating new pod: tools-: pods "tools-b7k2d" is forbidden: violates PodSecurity "restricted:latest"'}}
