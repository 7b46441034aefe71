version: 1
signatures:
- id: workload/service-account-missing
  title: "{{owner|A workload}} needs service account {{account|NAME}}, which does not exist"
  severity: critical
  match:
  - condition: {kind: Deployment, type: ReplicaFailure, status: "True"}
    regexp: &missing 'error looking up service account \S+ serviceaccount "(?P<account>[^"]+)" not found'
    for: 2m
  - event: {reason: FailedCreate, kind: [StatefulSet, DaemonSet, Job]}
    regexp: *missing
    for: 2m
    window: 30m
    optional: true
  per: owner
  explanation: The API server refuses a pod whose service account is missing, so the workload has no pod to show for it.
  remedy: Create the service account with the roles that the workload needs, or correct serviceAccountName.
  commands: ["oc get serviceaccount -n {{namespace}}"]
  examples:
    match:
    - text: 'pods "web-5d9f8c7b6d-" is forbidden: error looking up service account shop/web: serviceaccount "web" not found'
      says: needs service account web
    noMatch: 'pods "web-5d9f8c7b6d-" is forbidden: exceeded quota: compute'

- id: workload/cronjob-schedule-invalid
  title: "{{object|A CronJob}} has a schedule that cannot be used"
  severity: warning
  match:
  - event: {reason: [UnparseableSchedule, InvalidSchedule, UnknownTimeZone], kind: CronJob}
  per: object
  explanation: The controller cannot work out when the CronJob is due, so it never runs.
  remedy: Correct spec.schedule or spec.timeZone.
  commands: ["oc edit cronjob {{name}} -n {{namespace}}"]
  examples:
    match: 'unparseable schedule: "0 26 * * *" : end of range (26) above maximum (23): 26'
    noMatch: {text: Created job backup-29543760, reason: SuccessfulCreate}

- id: workload/cronjob-suspended
  title: A platform CronJob is suspended
  severity: info
  match:
  - object: {kind: CronJob, namespace: openshift-*, cel: object.spec.suspend, evidence: spec.suspend}
    literals: ["suspend: true", '"suspend": true', '"suspend":true']
  explanation: "{{subjects|It}} does not run, so whatever it prunes or backs up is left as it is."
  remedy: Unless that is intended, resume it, through the operator that manages it if there is one.
  examples:
    match:
      objects: "{apiVersion: batch/v1, kind: CronJob, metadata: {name: backup, namespace: openshift-etcd}, spec: {suspend: true}}"
    noMatch:
      objects: "{apiVersion: batch/v1, kind: CronJob, metadata: {name: backup, namespace: shop}, spec: {suspend: true}}"

- id: workload/hpa-at-maximum
  title: "{{object|An autoscaler}} wants more replicas than it may have"
  severity: info
  match:
  - condition: {kind: HorizontalPodAutoscaler, type: ScalingLimited, status: "True", reason: TooManyReplicas}
    for: 15m
    optional: true
  per: object
  explanation: Its metric has called for more than maxReplicas for some time, so each pod carries more load than its target.
  remedy: Raise maxReplicas, or find out why the load is so high.
  examples:
    match: the desired replica count is more than the maximum replica count
    noMatch: {text: the desired replica count is less than the minimum replica count, reason: TooFewReplicas}
