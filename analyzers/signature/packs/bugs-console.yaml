# Known bugs of the web console and its operator.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/console-metrics-reject-prometheus
  title: The alert TargetDown fires because the console rejects the token of Prometheus
  severity: warning
  bug:
    id: OCPBUGS-56148
    fixedIn:
    - {release: 4.17.35, id: OCPBUGS-57182}
    - {release: 4.18.18, id: OCPBUGS-57181}
    - {release: 4.19.1, id: OCPBUGS-57180}
    - {release: 4.20.0}
  versions: ">=4.17.29 <4.18.0 || >=4.18.12"
  match:
  - alert: {name: TargetDown, labels: {namespace: openshift-console}}
  corroborate:
  - condition: {kind: ClusterOperator, name: console, type: Available, status: "True"}
  explanation: >-
    The metrics endpoint of the console does not read the bearer token of a request correctly, and answers every scrape with status 401. The
    console itself works.
  causes: [monitoring/target-down, monitoring/alert-firing]
  references:
  - {title: OpenShift 4.17 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.17/release_notes/ocp-4-17-release-notes.txt"}
  examples:
    match:
      text: "100% of the console/console targets in openshift-console namespace have been unreachable for more than 15 minutes."
      with: All is well
    noMatch:
      text: "100% of the console/console targets in openshift-console namespace have been unreachable for more than 15 minutes."
      with: All is well
      version: "4.18.11"

- id: bug/console-operator-panics-without-route
  title: The console operator crashes when it cannot read the console Route
  pastTitle: The console operator crashed when it could not read the console Route
  severity: warning
  bug:
    id: OCPBUGS-33505
    fixedIn:
    - {release: 4.15.16, id: OCPBUGS-33720}
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-console-operator, container: console-operator}
    literals: "(*HealthCheckController).CheckRouteHealth"
  corroborate:
  - log: {namespace: openshift-console-operator, container: console-operator}
    literals: nil pointer dereference
  explanation: After it fails to get the Route, the health check continues with an empty one, and panics.
  affects:
  - {kind: ClusterOperator, name: console}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: console-operator#903", url: "https://github.com/openshift/console-operator/pull/903"}
  examples:
    match:
      text: github.com/openshift/console-operator/pkg/console/controllers/healthcheck.(*HealthCheckController).CheckRouteHealth(0xc000a1e000)
      with: "panic: runtime error: invalid memory address or nil pointer dereference"
    noMatch:
      text: github.com/openshift/console-operator/pkg/console/controllers/healthcheck.(*HealthCheckController).CheckRouteHealth(0xc000a1e000)
      with: context canceled

- id: bug/console-operator-repeats-organization-lookup
  title: The console operator asks OpenShift Cluster Manager for the organization ID so often that it is throttled
  pastTitle: The console operator asked OpenShift Cluster Manager for the organization ID so often that it was throttled
  severity: warning
  bug:
    id: OCPBUGS-33715
    fixedIn:
    - {release: 4.16.4, id: OCPBUGS-34012}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  match:
  - log: {namespace: openshift-console-operator, container: console-operator}
    literals: "telemetry config error: HTTP request failed with status '429"
    count: 3
  explanation: The operator looks up the ID in every reconciliation, instead of keeping it.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: console-operator#916", url: "https://github.com/openshift/console-operator/pull/916"}
  examples:
    match: "telemetry config error: HTTP request failed with status '429 Too Many Requests'"
    noMatch: "telemetry config error: HTTP request failed with status '401 Unauthorized'"
