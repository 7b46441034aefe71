version: 1
signatures:
- id: cluster-version/cvo-update-service-unreachable
  title: The cluster cannot reach its update service
  severity: warning
  latent: true
  match:
  - condition: {kind: ClusterVersion, type: RetrievedUpdates, status: "False", reason: [RemoteFailed, ResponseFailed, ResponseInvalid]}
  explanation: >-
    The cluster gets no answer that it can use about available updates, so it offers none. This is about
    connectivity, says nothing about whether updates exist, and is expected on a disconnected cluster.
  remedy: >-
    The end of the message tells whether DNS, the proxy or TLS trust is at fault. Open that path, or point
    spec.upstream at a local update service. On a cluster that is meant to be disconnected, clear the channel.
  confirm: oc adm upgrade
  examples:
    match:
      text: 'Unable to retrieve available updates: Get "https://api.openshift.com/api/upgrades_info/v1/graph?arch=amd64&channel=stable-4.16": dial tcp: lookup api.openshift.com on 10.0.0.2:53: no such host'
      says: [connectivity]
    noMatch:
      text: 'Unable to retrieve available updates: currently reconciling cluster version 4.16.30 not found in the "stable-4.17" channel'
      reason: VersionNotFound

- id: cluster-version/no-channel
  title: The cluster has no update channel
  severity: info
  match:
  - condition: {kind: ClusterVersion, type: RetrievedUpdates, status: "False", reason: NoChannel}
  explanation: Without a channel the cluster asks for no updates and is offered none. That is often deliberate.
  remedy: If updates are expected, choose a channel with oc adm upgrade channel.
  confirm: oc adm upgrade
  examples:
    match: The update channel has not been configured.
    noMatch:
      text: 'Unable to retrieve available updates: unexpected HTTP status: 503 Service Unavailable'
      reason: ResponseFailed

- id: cluster-version/update-service-misconfigured
  title: The cluster cannot ask for updates ({{reason|a fault in its own settings}})
  severity: warning
  latent: true
  match:
  - condition:
      kind: ClusterVersion
      type: RetrievedUpdates
      status: "False"
      reason: [NoUpstream, InvalidURI, InvalidID, InvalidRequest, NoArchitecture, NoCurrentVersion, InvalidCurrentVersion]
  explanation: The request to the update service cannot be put together from the ClusterVersion, so no updates are offered.
  remedy: Correct the field that the message names, usually spec.upstream or spec.clusterID.
  confirm: oc adm upgrade
  examples:
    match:
      text: 'failed to parse upstream URL: parse "://updates.example.com/graph": missing protocol scheme'
      reason: InvalidURI
    noMatch:
      text: The update channel has not been configured.
      reason: NoChannel

- id: cluster-version/invalid
  title: The ClusterVersion's spec is invalid
  severity: warning
  latent: true
  match:
  - condition: {kind: ClusterVersion, type: Invalid, status: "True"}
  explanation: >-
    The cluster version operator ignores the invalid fields. If spec.desiredUpdate is among them,
    the requested update does not start.
  remedy: Correct the fields that the message lists. A request by version alone must name a release that the cluster is offered.
  confirm: oc adm upgrade
  examples:
    match: 'The cluster version is invalid: spec.desiredUpdate.version: Invalid value: "4.16.99"'
    noMatch:
      text: 'The cluster version is invalid: spec.desiredUpdate.version: Invalid value: "4.16.99"'
      status: "False"

- id: cluster-version/capabilities-implicitly-enabled
  title: "Capabilities are enabled although the spec leaves them out: {{capabilities|see the message}}"
  severity: info
  match:
  - condition: {kind: ClusterVersion, type: ImplicitlyEnabledCapabilities, status: "True"}
    regexp: 'could not be disabled: (?P<capabilities>.+)'
  explanation: A capability cannot be disabled once it is installed, so these components run whatever the spec says.
  remedy: Add them to spec.capabilities.additionalEnabledCapabilities, so that the spec matches the cluster.
  examples:
    match:
      text: 'The following capabilities could not be disabled: Console, Insights'
      says: ["Console, Insights"]
    noMatch:
      text: Capabilities match configured spec
      status: "False"
