# Known bugs of the monitoring stack.
# The releases come from OpenShift's release notes (July 2026), its declared update risks, and the fixes that the signatures link.
version: 1
signatures:
- id: bug/alertmanager-teams-secret-not-checked
  title: An AlertmanagerConfig whose Microsoft Teams receiver names a missing Secret blocks the whole Alertmanager configuration
  pastTitle: An AlertmanagerConfig whose Microsoft Teams receiver named a missing Secret blocked the whole Alertmanager configuration
  severity: warning
  bug:
    id: OCPBUGS-74477
    fixedIn:
    - {release: 4.17.51, id: OCPBUGS-77452}
    - {release: 4.18.35, id: OCPBUGS-77398}
    - {release: 4.19.26, id: OCPBUGS-77269}
    - {release: 4.20.16, id: OCPBUGS-77190}
    - {release: 4.21.4}
  match:
  - condition: {kind: ClusterOperator, name: monitoring, type: [Degraded, Progressing], status: "True"}
    literals: MSTeamsConfig[
    regexp: unable to get secret|not found
  - condition: {kind: ClusterOperator, name: monitoring, type: Available, status: "False"}
    literals: MSTeamsConfig[
    regexp: unable to get secret|not found
  - condition: {kind: Alertmanager.monitoring.coreos.com, type: Reconciled, status: "False"}
    literals: MSTeamsConfig[
    regexp: unable to get secret|not found
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus-operator}
    literals: MSTeamsConfig[
    regexp: unable to get secret|not found
    unless: skipping alertmanagerconfig
  explanation: >-
    The Prometheus Operator does not check the webhookUrl Secret of a Microsoft Teams receiver. Instead of skipping that one
    AlertmanagerConfig, it fails to generate any configuration.
  remedy: Create the Secret that the message names, or correct the AlertmanagerConfig.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [monitoring/alertmanager-config-invalid, monitoring/rollout-blocked, resource/failing, logs/error-flood, workload/container-reference-missing]
  references:
  - {title: "The fix: prometheus-operator#369", url: "https://github.com/openshift/prometheus-operator/pull/369"}
  examples:
    match: 'provision alertmanager configuration: failed to generate Alertmanager configuration: AlertmanagerConfig shop/alerts: MSTeamsConfig[0]: unable to get secret "teams": secrets "teams" not found'
    noMatch: "provision alertmanager configuration: failed to generate Alertmanager configuration: AlertmanagerConfig shop/alerts: EmailConfig[0]: missing to address in email config"

- id: bug/alertmanager-receiver-url-not-checked
  title: An AlertmanagerConfig with an invalid Slack or Discord URL blocks the whole Alertmanager configuration
  pastTitle: An AlertmanagerConfig with an invalid Slack or Discord URL blocked the whole Alertmanager configuration
  severity: warning
  bug:
    id: OCPBUGS-58194
    fixedIn:
    - {release: 4.17.45, id: OCPBUGS-58408}
    - {release: 4.18.24}
  match:
  - condition: {kind: ClusterOperator, name: monitoring, type: [Degraded, Progressing], status: "True"}
    literals: ["SlackConfig[", "DiscordConfig["]
    regexp: invalid URL|unsupported scheme|missing host
  - condition: {kind: ClusterOperator, name: monitoring, type: Available, status: "False"}
    literals: ["SlackConfig[", "DiscordConfig["]
    regexp: invalid URL|unsupported scheme|missing host
  - condition: {kind: Alertmanager.monitoring.coreos.com, type: Reconciled, status: "False"}
    literals: ["SlackConfig[", "DiscordConfig["]
    regexp: invalid URL|unsupported scheme|missing host
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus-operator}
    literals: ["SlackConfig[", "DiscordConfig["]
    regexp: invalid URL|unsupported scheme|missing host
    unless: skipping alertmanagerconfig
  explanation: >-
    The Prometheus Operator does not check the URL in the Secret of a Slack or Discord receiver. Instead of skipping that one
    AlertmanagerConfig, it fails to generate any configuration.
  remedy: Correct the URL in the Secret that the message names.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [monitoring/alertmanager-config-invalid, monitoring/rollout-blocked, resource/failing, logs/error-flood, workload/container-reference-missing]
  references:
  - {title: "The fix: prometheus-operator#336", url: "https://github.com/openshift/prometheus-operator/pull/336"}
  examples:
    match: 'provision alertmanager configuration: failed to generate Alertmanager configuration: AlertmanagerConfig shop/alerts: SlackConfig[0]: invalid URL "hooks.example.com" in key "url" from secret "slack": validate url from string failed for hooks.example.com: unsupported scheme "" for URL'
    noMatch: 'provision alertmanager configuration: failed to generate Alertmanager configuration: AlertmanagerConfig shop/alerts: SlackConfig[0]: unable to get secret "slack": context canceled'

- id: bug/alertmanager-smtp-fields-not-checked
  title: Alertmanager cannot load its configuration because an email receiver has no SMTP server or sender
  pastTitle: Alertmanager could not load its configuration because an email receiver had no SMTP server or sender
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-48050
    fixedIn:
    - {release: 4.18.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-user-workload-monitoring, container: alertmanager}
    literals: [no global SMTP smarthost set, no global SMTP from set]
  explanation: >-
    The Prometheus Operator accepts an AlertmanagerConfig whose email receiver lacks smarthost or from, even if there is no global value.
    The same mistake in the main Alertmanager configuration gives the same message.
  remedy: Set smarthost and from in the email receiver.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [monitoring/alertmanager-config-invalid, monitoring/rollout-blocked, resource/failing, logs/error-flood, workload/container-reference-missing, workload/crash-loop, workload/frequent-restarts, logs/recent-crash]
  references:
  - {title: "The fix: prometheus-operator#322", url: "https://github.com/openshift/prometheus-operator/pull/322"}
  examples:
    match: msg="Loading configuration file failed" err="no global SMTP smarthost set"
    noMatch: msg="Loading configuration file failed" err="root route must specify a default receiver"

- id: bug/prometheus-unset-variable-in-monitor
  title: Prometheus gets no configuration because a monitor refers to an unset environment variable
  pastTitle: Prometheus got no configuration because a monitor referred to an unset environment variable
  severity: critical
  bug:
    id: OCPBUGS-23252
    fixedIn:
    - {release: 4.18.0}
  match:
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: [config-reloader, init-config-reloader]}
    literals: found reference to unset environment variable
  explanation: >-
    The config reloader replaces each $(NAME) in the configuration with an environment variable. One ServiceMonitor with such a text makes
    it fail, and the Prometheus pods with it.
  remedy: Remove the reference to the variable from the ServiceMonitor or PodMonitor.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, monitoring/prometheus-reload-failed, monitoring/rollout-blocked]
  references:
  - {title: OpenShift 4.18 release notes, url: "https://github.com/openshift/lightspeed-rag-content/blob/05480d994e5cdc638389da51ef1f7a8cd05e701d/ocp-product-docs-plaintext/4.18/release_notes/ocp-4-18-release-notes.txt"}
  examples:
    match: 'expand environment variables: found reference to unset environment variable "TEAM"'
    noMatch: "trigger reload: received non-200 response: 500 Internal Server Error"

- id: bug/prometheus-proxy-url-not-checked
  title: Prometheus cannot load its configuration because a monitor has an invalid proxyUrl
  pastTitle: Prometheus could not load its configuration because a monitor had an invalid proxyUrl
  severity: critical
  confidence: suspected
  bug:
    id: OCPBUGS-30989
    fixedIn:
    - {release: 4.15.30, id: OCPBUGS-36719}
    - {release: 4.16.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus}
    literals: parsing YAML file /etc/prometheus
    regexp: '\.yaml: parse "'
  explanation: >-
    The Prometheus Operator does not check the proxyUrl of a ServiceMonitor, PodMonitor or Probe. One invalid URL keeps Prometheus from
    reloading or starting.
  remedy: Correct the proxyUrl that the message quotes.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, monitoring/prometheus-reload-failed, monitoring/rollout-blocked]
  references:
  - {title: "The fix: prometheus-operator#298", url: "https://github.com/openshift/prometheus-operator/pull/298"}
  examples:
    match: 'msg="Error loading config (--config.file=/etc/prometheus/config_out/prometheus.env.yaml)" err="parsing YAML file /etc/prometheus/config_out/prometheus.env.yaml: parse "http://proxy:port": invalid port ":port" after host"'
    noMatch: 'msg="Error loading config (--config.file=/etc/prometheus/config_out/prometheus.env.yaml)" err="parsing YAML file /etc/prometheus/config_out/prometheus.env.yaml: scrape timeout greater than scrape interval"'

- id: bug/user-alertmanager-lacks-trusted-ca
  title: The Alertmanager for user workloads does not trust the cluster's additional CA bundle
  pastTitle: The Alertmanager for user workloads did not trust the cluster's additional CA bundle
  severity: warning
  bug:
    id: OCPBUGS-33645
    fixedIn:
    - {release: 4.15.21, id: OCPBUGS-36312}
    - {release: 4.16.2, id: OCPBUGS-34530}
    - {release: 4.17.0}
  versions: ">=4.14.0"
  match:
  - log: {namespace: openshift-user-workload-monitoring, container: alertmanager}
    literals: certificate signed by unknown authority
    regexp: Notify
  corroborate:
  - object:
      kind: Proxy.config.openshift.io
      cel: object.spec.trustedCA.name != ''
      evidence: spec.trustedCA.name
  explanation: >-
    The trusted CA bundle of the cluster is not mounted into this Alertmanager, so it cannot send notifications to a server whose
    certificate comes from a private CA.
  causes: [monitoring/notifications-failing, certificate/unknown-authority, logs/error-flood]
  references:
  - {title: "The fix: cluster-monitoring-operator#2400", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2400"}
  examples:
    match:
      text: 'msg="Notify for alerts failed" err="Post \"<redacted>\": tls: failed to verify certificate: x509: certificate signed by unknown authority"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {trustedCA: {name: user-ca-bundle}}}
    noMatch:
      text: 'msg="Notify for alerts failed" err="Post \"<redacted>\": tls: failed to verify certificate: x509: certificate signed by unknown authority"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {trustedCA: {name: ""}}}

- id: bug/crio-scraped-on-windows-nodes
  title: The alert TargetDown fires because Prometheus tries to scrape CRI-O on Windows nodes
  severity: warning
  bug:
    id: OCPBUGS-31250
    fixedIn:
    - {release: 4.15.36, id: OCPBUGS-42586}
    - {release: 4.16.3, id: OCPBUGS-36717}
    - {release: 4.17.0}
  versions: ">=4.14.0"
  match:
  - alert: {name: TargetDown, labels: {job: crio}}
  corroborate:
  - object:
      kind: Node
      cel: object.metadata.labels['kubernetes.io/os'] == 'windows'
      evidence: [metadata, labels, kubernetes.io/os]
    literals: windows
  explanation: The kubelet ServiceMonitor expects the metrics of CRI-O on every node, but Windows nodes do not run CRI-O.
  causes: [monitoring/target-down, monitoring/alert-firing]
  causesAnywhere: [monitoring/target-down]
  references:
  - {title: "The fix: cluster-monitoring-operator#2487", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2487"}
  examples:
    match:
      text: "25% of the crio/kubelet targets in kube-system namespace have been unreachable for more than 15 minutes."
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {kubernetes.io/os: windows}}}
    noMatch:
      text: "25% of the crio/kubelet targets in kube-system namespace have been unreachable for more than 15 minutes."
      objects: |
        {apiVersion: v1, kind: Node, metadata: {name: worker-0, creationTimestamp: "2026-03-04T08:00:00Z", labels: {kubernetes.io/os: linux}}}

- id: bug/prometheus-uses-disabled-alertmanager
  title: Prometheus still tries to reach the Alertmanager that has been disabled
  pastTitle: Prometheus still tried to reach the Alertmanager that had been disabled
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-62160
    fixedIn:
    - {release: 4.21.1}
  versions: ">=4.14.0"
  match:
  - alert: {name: [PrometheusNotConnectedToAlertmanagers, PrometheusErrorSendingAlertsToSomeAlertmanagers, PrometheusErrorSendingAlertsToAnyAlertmanager]}
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: [prometheus, thanos-ruler]}
    literals: [alertmanager-main.openshift-monitoring, alertmanager-operated]
    regexp: no such host
    count: 3
  corroborate:
  - object:
      kind: ConfigMap
      namespace: [openshift-monitoring, openshift-user-workload-monitoring]
      name: [cluster-monitoring-config, user-workload-monitoring-config]
      cel: 'object.data[''config.yaml''].matches(r''alertmanagerMain:[\s{]+enabled: false'')'
      evidence: [data, config.yaml]
    literals: alertmanagerMain
  explanation: >-
    After the local Alertmanager is disabled, the monitoring operator leaves it in the configuration of Prometheus. That causes failed DNS
    queries and false alerts.
  causes: [monitoring/alert-firing, monitoring/no-alertmanager, logs/error-flood]
  references:
  - {title: "The fix: cluster-monitoring-operator#2684", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2684"}
  examples:
    match:
      text: Prometheus openshift-monitoring/prometheus-k8s-0 is not connected to any Alertmanagers.
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "alertmanagerMain: {enabled: false}"}}
    noMatch:
      text: Prometheus openshift-monitoring/prometheus-k8s-0 is not connected to any Alertmanagers.
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "alertmanagerMain: {enabled: true}"}}

- id: bug/prometheus-drops-samples-with-own-timestamps
  title: Prometheus drops samples of one series as duplicates, even if their timestamps differ
  pastTitle: Prometheus dropped samples of one series as duplicates, even if their timestamps differed
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-38690
    fixedIn:
    - {release: 4.16.14, id: OCPBUGS-39179}
    - {release: 4.17.0}
  versions: ">=4.16.0"
  match:
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus}
    literals: Error on ingesting samples with different value but same timestamp
    count: 10
    minutes: 5
  explanation: >-
    Prometheus keeps only one sample of a series from each scrape, even when the target gives each sample its own timestamp. A target that
    really exposes a series twice gives the same message.
  causes: [monitoring/prometheus-duplicate-samples, monitoring/alert-firing]
  references:
  - {title: "The fix: prometheus#224", url: "https://github.com/openshift/prometheus/pull/224"}
  examples:
    match: level=warn scrape_pool=serviceMonitor/shop/web/0 msg="Error on ingesting samples with different value but same timestamp" num_dropped=2
    noMatch:
      text: level=warn scrape_pool=serviceMonitor/shop/web/0 msg="Error on ingesting samples with different value but same timestamp" num_dropped=2
      count: 2

- id: bug/prometheus-logs-endpoints-deprecation
  title: Prometheus fills its log with warnings that the Endpoints API is deprecated
  pastTitle: Prometheus filled its log with warnings that the Endpoints API was deprecated
  severity: info
  role: hint
  bug:
    id: OCPBUGS-78581
    fixedIn:
    - {release: 4.20.18, id: OCPBUGS-78582}
    - {release: 4.21.8}
  versions: ">=4.20.0"
  match:
  - log: {namespace: [openshift-monitoring, openshift-user-workload-monitoring], container: prometheus}
    literals: v1 Endpoints is deprecated in v1.33+
    count: 100
  explanation: Prometheus logs the deprecation warning of the API server each time that it renews a watch. The warnings are harmless.
  references:
  - {title: "The fix: prometheus#299", url: "https://github.com/openshift/prometheus/pull/299"}
  examples:
    match: level=INFO source=warnings.go:70 msg="v1 Endpoints is deprecated in v1.33+; use discovery.k8s.io/v1 EndpointSlice"
    noMatch:
      text: msg="v1 Endpoints is deprecated in v1.33+"
      count: 2

- id: bug/node-exporter-infiniband-counters
  title: node-exporter collects no InfiniBand metrics because one counter cannot be read
  pastTitle: node-exporter collected no InfiniBand metrics because one counter could not be read
  severity: warning
  bug:
    id: OCPBUGS-62727
    fixedIn:
    - {release: 4.21.1}
  match:
  - log: {namespace: openshift-monitoring, container: node-exporter}
    literals: error obtaining InfiniBand class info
    regexp: counters/.*invalid argument
    count: 3
  explanation: >-
    Some InfiniBand ports return an error for some of their counters, and node-exporter then gives up on all InfiniBand devices of the node.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: node_exporter#172", url: "https://github.com/openshift/node_exporter/pull/172"}
  examples:
    match: 'msg="collector failed" name=infiniband err="error obtaining InfiniBand class info: failed to read file \"/sys/class/infiniband/mlx5_0/ports/1/counters/VL15_dropped\": invalid argument"'
    noMatch: 'msg="collector failed" name=infiniband err="error obtaining InfiniBand class info: permission denied"'

- id: bug/node-exporter-fibre-channel-attributes
  title: node-exporter collects no Fibre Channel metrics because a driver lacks an attribute
  pastTitle: node-exporter collected no Fibre Channel metrics because a driver lacked an attribute
  severity: info
  bug:
    id: OCPBUGS-20151
    fixedIn:
    - {release: 4.16.0}
  match:
  - log: {namespace: openshift-monitoring, container: node-exporter}
    literals: error obtaining FibreChannel class info
    regexp: no such file
    count: 3
  explanation: node-exporter expects every attribute of a Fibre Channel host, but some drivers do not provide all of them.
  causes: [logs/error-flood]
  references:
  - {title: "The fix: node_exporter#144", url: "https://github.com/openshift/node_exporter/pull/144"}
  examples:
    match: 'msg="collector failed" name=fibrechannel err="error obtaining FibreChannel class info: open /sys/class/fc_host/host0/symbolic_name: no such file or directory"'
    noMatch: 'msg="collector failed" name=fibrechannel err="error obtaining FibreChannel class info: permission denied"'

- id: bug/kube-state-metrics-lacks-time-zones
  title: kube-state-metrics crashes on a CronJob with a time zone, because its image has no time zone data
  pastTitle: kube-state-metrics crashed on a CronJob with a time zone, because its image had no time zone data
  severity: critical
  bug:
    id: MON-4619
    fixedIn:
    - {release: 4.20.32}
    - {release: 4.21.27}
    - {release: 4.22.8}
  versions: ">=4.20.29 <4.21.0 || >=4.21.24"
  match:
  - log: {namespace: openshift-monitoring, container: kube-state-metrics}
    literals: failed to parse cron job schedule
    regexp: unknown time zone
    while: unhealthy
  explanation: >-
    kube-state-metrics panics when it cannot load the time zone in spec.timeZone of a CronJob. While it is down, the metrics and alerts
    about all objects are missing.
  affects:
  - {kind: ClusterOperator, name: monitoring}
  causes: [workload/crash-loop, workload/frequent-restarts, logs/recent-crash, monitoring/kube-state-metrics-cronjob-timezone]
  references:
  - {title: The declared update risk, url: "https://github.com/openshift/cincinnati-graph-data/blob/731d04247cc1/blocked-edges/4.21.24-KubeStateMetricsTimezonePanic.yaml"}
  examples:
    match: "panic: failed to parse cron job schedule 'CRON_TZ=Asia/Calcutta 0 3 * * *': unknown time zone Asia/Calcutta"
    noMatch: "panic: failed to parse cron job schedule 'CRON_TZ=Asia/Calcutta 0 3 * * *': expected exactly 5 fields, found 4"

- id: bug/alertmanager-v1-does-not-block-update
  title: "{{object|The monitoring configuration}} uses the Alertmanager API v1, which 4.19 rejects, but the update is not blocked"
  severity: warning
  role: risk
  bug:
    id: OCPBUGS-56251
    fixedIn:
    - {release: 4.18.19}
  versions: ">=4.18.0"
  match:
  - object:
      kind: ConfigMap
      namespace: [openshift-monitoring, openshift-user-workload-monitoring]
      name: [cluster-monitoring-config, user-workload-monitoring-config]
      cel: 'object.data["config.yaml"].matches(r"(?m)^[ -]+apiVersion: .?v1\b")'
      evidence: [data, config.yaml]
    literals: additionalAlertmanagerConfigs
  explanation: >-
    Prometheus 3, which OpenShift 4.19 uses, cannot send alerts with version 1 of the Alertmanager API. The monitoring operator would fail
    during that update, and this release does not warn about it.
  remedy: Set apiVersion to v2 in additionalAlertmanagerConfigs. This needs Alertmanager 0.16.0 or later.
  references:
  - {title: "The fix: cluster-monitoring-operator#2591", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2591"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  additionalAlertmanagerConfigs:\n  - apiVersion: v1\n"}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  additionalAlertmanagerConfigs:\n  - apiVersion: v2\n"}}

- id: bug/reserved-external-label-does-not-block-update
  title: "{{object|The monitoring configuration}} sets an external label that 4.20 rejects, but the update is not blocked"
  severity: warning
  role: risk
  bug:
    id: OCPBUGS-67003
    fixedIn:
    - {release: 4.19.22}
  versions: ">=4.19.0"
  match:
  - object:
      kind: ConfigMap
      namespace: [openshift-monitoring, openshift-user-workload-monitoring]
      name: [cluster-monitoring-config, user-workload-monitoring-config]
      cel: 'object.data["config.yaml"].matches(r"externalLabels: *\n( {4,}\S.*\n)* {4,}(prometheus|prometheus_replica|cluster):")'
      evidence: [data, config.yaml]
    literals: externalLabels
  explanation: >-
    OpenShift 4.20 does not accept prometheus, prometheus_replica or cluster as an external label. The monitoring operator would fail during
    that update, and this release does not warn about it.
  remedy: Rename or remove that label in externalLabels.
  references:
  - {title: "The fix: cluster-monitoring-operator#2775", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2775"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  externalLabels:\n    region: east\n    cluster: shop\n"}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  externalLabels:\n    cluster_name: shop\n"}}

- id: bug/remote-write-ignores-no-proxy
  title: Prometheus sends remote write requests through the proxy, even for hosts in noProxy
  pastTitle: Prometheus sent remote write requests through the proxy, even for hosts in noProxy
  severity: warning
  confidence: suspected
  bug:
    id: OCPBUGS-39170
    fixedIn:
    - {release: 4.15.31, id: OCPBUGS-39172}
    - {release: 4.16.11}
  versions: ">=4.15.0"
  match:
  - log: {namespace: openshift-monitoring, container: prometheus}
    literals: Failed to send batch, retrying
    regexp: '": (Forbidden|Service Unavailable|Bad Gateway)'
    count: 3
  corroborate:
  - object:
      kind: Proxy
      cel: object.spec.noProxy != ""
      evidence: spec.noProxy
  explanation: >-
    The monitoring operator gives the cluster-wide proxy to every remote write endpoint, and ignores spec.noProxy. This bug applies only if
    the host in the error is listed there.
  causes: [monitoring/remote-write-failing, logs/error-flood]
  references:
  - {title: "The fix: cluster-monitoring-operator#2448", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2448"}
  examples:
    match:
      text: 'level=warn component=remote msg="Failed to send batch, retrying" err="Post \"https://metrics.example.com/write\": Forbidden"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {httpsProxy: "http://proxy.example.com:3128", noProxy: ".example.com"}}
    noMatch:
      text: 'level=warn component=remote msg="Failed to send batch, retrying" err="Post \"https://metrics.example.com/write\": Forbidden"'
      objects: |
        {apiVersion: config.openshift.io/v1, kind: Proxy, metadata: {name: cluster, creationTimestamp: "2026-03-04T08:00:00Z"},
          spec: {httpsProxy: "http://proxy.example.com:3128"}}

- id: bug/minimal-profile-lacks-pod-labels
  title: The console cannot show the status of the control plane with the minimal metrics profile
  severity: info
  role: hint
  bug:
    id: OCPBUGS-74425
    fixedIn:
    - {release: 4.20.17, id: OCPBUGS-74490}
    - {release: 4.21.6}
  versions: ">=4.19.0"
  match:
  - object:
      kind: ConfigMap
      namespace: [openshift-monitoring, openshift-user-workload-monitoring]
      name: [cluster-monitoring-config, user-workload-monitoring-config]
      cel: 'object.data["config.yaml"].matches(r"(?m)^ +collectionProfile: .?minimal")'
      evidence: [data, config.yaml]
    literals: minimal
  explanation: >-
    The minimal collection profile drops the metric kube_pod_labels, which the Control Plane panel of the console needs. The control plane
    itself is not affected.
  references:
  - {title: "The fix: cluster-monitoring-operator#2844", url: "https://github.com/openshift/cluster-monitoring-operator/pull/2844"}
  examples:
    match:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  collectionProfile: minimal\n"}}
    noMatch:
      objects: |
        {apiVersion: v1, kind: ConfigMap, metadata: {name: cluster-monitoring-config, namespace: openshift-monitoring, creationTimestamp: "2026-03-04T08:00:00Z"},
          data: {config.yaml: "prometheusK8s:\n  collectionProfile: full\n"}}
