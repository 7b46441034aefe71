# What Ceph's health checks mean. The facts are from Ceph's "Health checks" and "CephFS health messages", and from github.com/openshift/runbooks.
# A health check belongs to the first row that fits it, and each row is one check of mgtriage.
#
#   codes     Ceph's codes. A * stands for any text. With `says`, the message or its details must also hold one of those texts.
#   summaries  A part of the summary of each code, by which it is recognized in the text of `ceph status`.
#   explains  The codes of later rows that follow from this one. They are told in its finding.
#   daemons   The start of the names of the pods, workloads and PVCs whose problems explain it.
#   blocks    The end of the name of the CSI drivers whose volumes cannot be used.
#   impact    What users cannot do. A finding gives that of its own row, or else of the first row that it explains.
#   fault     The row is a cause in itself. Otherwise it is a symptom if it has `daemons` or `blocks`, and a risk if it has neither.
#   grace     How long it can last during a normal drain or update.
#   classify  The message is an error, which the classifier reads.
#   remedy    Advice that is safe on any cluster. An `action` declares its risks, and a `caution` says what must not be done.

- id: odf/ceph-unreachable
  codes: [error]
  title: The operator cannot get an answer from the Ceph monitors
  severity: critical
  detail: Either most monitors are down, so that there is no quorum and no volume can be used, or the network or the key does not let the operator reach them.
  impact: Applications may be unable to use any volume on this storage.
  remedy: Bring back the rook-ceph-mon pods that are not running. If they all run, check that ports 3300 and 6789 are open between the nodes, and that the MTU is the same on the whole path.
  caution: Do not delete the PVCs or the data directories of the monitors, because Ceph cannot find its data without them.
  daemons: [rook-ceph-mon]
  blocks: csi.ceph.com
  classify: true
  explains: ["*"]
  runbook: CephMonQuorumLost

- id: odf/ceph-full
  codes: [OSD_FULL]
  summaries: {OSD_FULL: " full osd(s)"}
  title: The Ceph storage is full and refuses all writes
  severity: critical
  fault: true
  detail: Once one OSD reaches the full ratio, clients cannot write or even delete data, and daemons that restart cannot initialize.
  impact: Applications cannot write to their volumes or buckets on this storage.
  remedy: Add capacity to the storage cluster, with more disks or more storage nodes.
  action:
    text: If that is not possible, raise the full ratio by a small amount with ceph osd set-full-ratio, delete data and snapshots that are not needed, and set the ratio back.
    loses: those files, volumes and snapshots
  caution: Do not remove an OSD to make room, and do not let one fill completely, because it might then be unable to start.
  blocks: csi.ceph.com
  explains: [POOL_FULL, "*_NEARFULL", "*_BACKFILLFULL", PG_*_FULL, PG_DEGRADED, MDS_SLOW_*, MDS_TRIM, SLOW_OPS]
  runbook: CephClusterReadOnly

- id: odf/ceph-pool-quota
  codes: [POOL_FULL]
  summaries: {POOL_FULL: pool(s) full}
  title: A Ceph pool has reached its quota and refuses writes
  severity: critical
  fault: true
  detail: No OSD is full, so the limit is the quota of the pool.
  impact: Applications cannot write to the volumes or buckets in that pool.
  remedy: Raise or remove the quota of the pool, in spec.quotas of its CephBlockPool or with ceph osd pool set-quota. The output of ceph df detail shows the quotas.
  blocks: csi.ceph.com
  explains: [POOL_NEAR_FULL]
  runbook: CephPoolQuotaBytesCriticallyExhausted

- id: odf/ceph-paused
  codes: [OSDMAP_FLAGS, OSD_FLAGS]
  summaries: {OSDMAP_FLAGS: flag(s) set}
  says: [pauserd, pausewr, noup]
  title: A flag that was left set keeps Ceph from serving data
  severity: critical
  fault: true
  detail: The pause flags stop all reads and writes, and noup keeps an OSD that restarts from joining. They are set by hand for maintenance.
  impact: Applications may be unable to read from or write to their volumes on this storage.
  remedy: Find out who set the flag. If the maintenance is over, clear it with ceph osd unset.
  blocks: csi.ceph.com
  explains: [OSD_DOWN, OSD_*_DOWN, PG_AVAILABILITY, PG_DEGRADED, SLOW_OPS, MDS_SLOW_*]

- id: odf/ceph-clock-skew
  codes: [MON_CLOCK_SKEW]
  summaries: {MON_CLOCK_SKEW: clock skew detected}
  title: The clocks of the nodes that run the Ceph monitors are not synchronized
  severity: warning
  detail: The monitors need nearly the same time to keep their quorum.
  remedy: Check that chrony on each storage node can reach its NTP servers, and that all nodes use the same servers.
  explains: [SLOW_OPS]

- id: odf/ceph-monitor-disk-low
  codes: [MON_DISK_LOW, MON_DISK_CRIT, MON_DISK_BIG]
  summaries: {MON_DISK_LOW: low on available space}
  title: The file system of a Ceph monitor is running out of disk space
  severity: warning
  detail: >-
    Ceph warns below 30% of free space, and the monitor stops at 5%. Without a PVC, its data is under /var/lib/rook, on the same disk as the node's
    images and logs. Its database also grows while placement groups are not clean.
  remedy: Free up space on that file system, for example by pruning unused images and old logs, or enlarge the disk or the PVC.
  caution: Do not delete the files of the monitor itself.

- id: odf/ceph-monitor-down
  codes: [MON_DOWN]
  summaries: {MON_DOWN: mons down}
  title: A Ceph monitor is out of quorum
  severity: warning
  grace: 5m
  detail: Ceph works while most monitors are in quorum, and stops when they are not.
  remedy: Bring back the rook-ceph-mon pod or its node. If the pod runs, check that ports 3300 and 6789 are open between the storage nodes.
  caution: Do not drain or restart another storage node until the monitor is back.
  daemons: [rook-ceph-mon]
  runbook: CephMonQuorumAtRisk

- id: odf/ceph-too-few-osds
  codes: [TOO_FEW_OSDS]
  title: Ceph has fewer OSDs than its pools need
  severity: critical
  grace: 10m
  detail: Each replica needs an OSD of its own, so the pools cannot store data as they are configured to.
  remedy: Check that each storage node has an empty disk whose PVC is bound. The logs of the rook-ceph-osd-prepare pods say why a disk was not used.
  daemons: [rook-ceph-osd, ocs-deviceset-]
  blocks: csi.ceph.com
  explains: [PG_AVAILABILITY, PG_DEGRADED, MDS_SLOW_*, SLOW_OPS, POOL_APP_NOT_ENABLED]

- id: odf/ceph-osd-down
  codes: [OSD_DOWN, OSD_*_DOWN]
  summaries: {OSD_DOWN: osds down, OSD_HOST_DOWN: osds) down}
  title: Ceph OSDs are down
  severity: warning
  grace: 5m
  detail: Their data has fewer replicas, and Rook blocks the drain of other storage nodes until they are back.
  remedy: Bring back the rook-ceph-osd pods, their disks or their nodes. If the pods run, check that their ports, from 6800 upward, are open between the storage nodes.
  caution: Do not drain or restart another storage node, and do not remove or wipe an OSD, until all placement groups are active again.
  daemons: [rook-ceph-osd, ocs-deviceset-]
  explains: [PG_AVAILABILITY, PG_DEGRADED, OBJECT_MISPLACED, OBJECT_UNFOUND, OSD_FLAGS, SLOW_OPS, MDS_SLOW_*, OSD_SLOW_PING_TIME_*, PG_NOT_*, RECENT_CRASH]
  runbook: CephOSDDown

- id: odf/ceph-nearly-full
  codes: ["*_NEARFULL", "*_BACKFILLFULL", PG_*_FULL]
  summaries: {OSD_NEARFULL: nearfull osd(s), OSD_BACKFILLFULL: backfillfull osd(s), POOL_NEARFULL: pool(s) nearfull}
  title: The Ceph storage is nearly full
  severity: warning
  detail: Ceph stops moving data to an OSD that is this full, and refuses all writes once one reaches the full ratio.
  remedy: Add capacity to the storage cluster before it fills up, or free up space. Deleted files in a block volume free their space only after it is trimmed.
  explains: [PG_DEGRADED, OBJECT_MISPLACED]
  runbook: CephClusterNearFull

- id: odf/ceph-pool-near-quota
  codes: [POOL_NEAR_FULL]
  title: A Ceph pool is close to its quota
  severity: warning
  detail: The pool refuses writes once it reaches its quota.
  remedy: Raise the quota of the pool, or free up space in it.
  runbook: CephPoolQuotaBytesNearExhaustion

- id: odf/ceph-data-damaged
  codes: [PG_DAMAGED, OSD_SCRUB_ERRORS, OBJECT_UNFOUND, MDS_DAMAGE, MDS_READ_ONLY]
  summaries: {PG_DAMAGED: Possible data damage, OBJECT_UNFOUND: objects unfound}
  title: Ceph has found inconsistent, damaged or missing data
  severity: critical
  detail: A failing disk is the usual cause of replicas that differ. Requests for data that is damaged or not found fail or hang.
  remedy: Check the disks of the OSDs that hold this data for I/O errors, and open a support case before you repair it.
  action:
    text: If a placement group is only inconsistent, and its other replicas are on healthy disks, repair it with ceph pg repair.
    loses: the replicas that Ceph takes for the wrong ones
  caution: Do not mark objects as lost, and do not reset the journal of a file system, because that discards data for good.
  explains: [OSD_TOO_MANY_REPAIRS]

- id: odf/ceph-disk-failing
  codes: [DEVICE_HEALTH*, OSD_TOO_MANY_REPAIRS, BLUESTORE_SPURIOUS_READ_ERRORS]
  title: A disk of a Ceph OSD shows signs of failing
  severity: warning
  detail: The disk returns read errors, or its own health data predicts a failure.
  remedy: Check the disk and the kernel log of its node. Plan to replace it while all placement groups are clean, one disk at a time.

- id: odf/ceph-slow-network
  codes: [OSD_SLOW_PING_TIME_*]
  title: The network between the Ceph OSDs is slow or loses packets
  severity: warning
  detail: The OSDs take too long to answer each other's heartbeats, which slows down every write.
  remedy: Check the links between the storage nodes for packet loss and saturation, and check that the MTU is the same on the whole path.
  explains: [SLOW_OPS, MDS_SLOW_*]

- id: odf/ceph-too-many-placement-groups
  codes: [TOO_MANY_PGS]
  title: Ceph has too many placement groups for its OSDs
  severity: warning
  detail: Above mon_max_pg_per_osd, Ceph creates no further pool or placement group.
  remedy: Add OSDs, or lower pg_num of the pools that hold little data.

- id: odf/ceph-manager-down
  codes: [MGR_DOWN]
  summaries: {MGR_DOWN: no active mgr}
  title: Ceph has no active manager
  severity: warning
  grace: 5m
  detail: Existing volumes keep working, but there are no metrics, and CephFS volumes cannot be created or mounted.
  remedy: Bring back the rook-ceph-mgr pod.
  daemons: [rook-ceph-mgr]
  blocks: cephfs.csi.ceph.com
  explains: [PG_AVAILABILITY]
  runbook: CephMgrIsAbsent

- id: odf/ceph-data-unavailable
  codes: [PG_AVAILABILITY]
  summaries: {PG_AVAILABILITY: Reduced data availability}
  title: Some of Ceph's data cannot be read or written
  severity: critical
  grace: 5m
  detail: >-
    Placement groups are inactive when too few of their replicas are up, when the OSDs cannot reach each other, or when a pool has
    more replicas than there are failure domains with OSDs.
  impact: Applications hang when they read or write the data that is not available.
  remedy: Compare the size and the failure domain of each pool with the output of ceph osd tree, and check the network between the storage nodes.
  caution: Do not lower min_size, and do not create placement groups again by force, because both can lose data.
  daemons: [rook-ceph-osd, ocs-deviceset-]
  blocks: csi.ceph.com
  explains: [PG_DEGRADED, SLOW_OPS, MDS_SLOW_*]

- id: odf/ceph-file-system-down
  codes: [MDS_ALL_DOWN, FS_DEGRADED, FS_WITH_FAILED_MDS, MDS_UP_LESS_THAN_MAX]
  summaries: {MDS_ALL_DOWN: filesystem is offline, FS_DEGRADED: filesystem is degraded, FS_WITH_FAILED_MDS: has a failed mds daemon}
  title: CephFS has no active metadata server (MDS)
  severity: critical
  grace: 5m
  detail: CephFS volumes hang and cannot be mounted until a metadata server is active.
  impact: Applications cannot use their CephFS volumes.
  remedy: Bring back the rook-ceph-mds pods. If they restart while they replay their journal, give them more memory in spec.resources.mds of the StorageCluster.
  caution: Do not reset the journal or create the file system again, because that discards data.
  daemons: [rook-ceph-mds]
  blocks: cephfs.csi.ceph.com
  explains: [MDS_INSUFFICIENT_STANDBY, MDS_CACHE_OVERSIZED, MDS_TRIM, RECENT_CRASH]
  runbook: CephMdsMissingReplicas

- id: odf/ceph-no-standby-mds
  codes: [MDS_INSUFFICIENT_STANDBY]
  title: CephFS has no standby metadata server (MDS)
  severity: warning
  grace: 10m
  detail: CephFS volumes hang if the active metadata server fails.
  remedy: Bring back the second rook-ceph-mds pod.
  daemons: [rook-ceph-mds]
  runbook: CephMdsMissingReplicas

- id: odf/ceph-mds-cache-too-large
  codes: [MDS_CACHE_OVERSIZED]
  summaries: {MDS_CACHE_OVERSIZED: report oversized cache}
  title: The CephFS metadata server has too little memory for its cache
  severity: warning
  detail: The clients use more files than fit into mds_cache_memory_limit, so requests slow down and the pod can run out of memory.
  remedy: Find the clients that keep very many files open.
  action: {text: "Raise the memory request and limit in spec.resources.mds of the StorageCluster, which raises the cache limit too.", risks: [restarts-pod]}
  explains: [MDS_CLIENT_RECALL*, MDS_TRIM, MDS_SLOW_REQUEST]
  runbook: CephMdsCacheUsageHigh

- id: odf/ceph-client-not-responding
  codes: [MDS_CLIENT_*]
  title: A CephFS client does not release its files or its cache
  severity: warning
  detail: Other clients wait for the files that this client holds. The details of the health check name its node.
  remedy: Find the pods that use CephFS on that node, and check the node's load and its kernel log.
  explains: [MDS_SLOW_REQUEST, MDS_TRIM]

- id: odf/ceph-slow-requests
  codes: [SLOW_OPS, BLUESTORE_SLOW_OP_ALERT, "*_STALLED_READ_ALERT", MDS_SLOW_*, MDS_TRIM]
  summaries: {SLOW_OPS: slow ops, MDS_SLOW_METADATA_IO: report slow metadata IOs}
  title: Ceph answers requests too slowly
  severity: warning
  detail: The usual causes are a slow or failing disk, an overloaded storage node, and the network between the storage nodes.
  remedy: Check the latency of the disks, and the load on the nodes, of the daemons that Ceph names. The output of ceph osd perf shows the slow OSDs.
  runbook: CephOSDSlowOps

- id: odf/ceph-flags-set
  codes: [OSDMAP_FLAGS, OSD_FLAGS]
  title: Maintenance flags are still set in Ceph
  severity: warning
  grace: 30m
  detail: These flags keep Ceph from recovering, rebalancing or scrubbing its data. Rook sets noout during a drain, and clears it afterwards.
  remedy: If no maintenance is going on, clear the flags with ceph osd unset or ceph osd unset-group.
  explains: [PG_DEGRADED, OBJECT_MISPLACED, PG_NOT_*]

- id: odf/ceph-data-degraded
  codes: [PG_DEGRADED]
  summaries: {PG_DEGRADED: Degraded data redundancy}
  title: Some of Ceph's data has too few replicas
  severity: warning
  grace: 30m
  detail: >-
    This is normal while Ceph recovers. If the placement groups stay undersized, a pool has more replicas than there are failure domains
    (hosts, racks or zones) with OSDs.
  remedy: Check with ceph status whether the recovery is making progress. If it is not, add an OSD in the failure domain that has none.
  caution: Do not drain or restart a storage node until all placement groups are clean.
  daemons: [rook-ceph-osd, ocs-deviceset-]
  explains: [OBJECT_MISPLACED, PG_NOT_*]
  runbook: CephDataRecoveryTakingTooLong

- id: odf/ceph-recent-crash
  codes: [RECENT_CRASH, RECENT_MGR_MODULE_CRASH]
  summaries: {RECENT_CRASH: daemons have recently crashed}
  title: Ceph warns about an earlier crash that has not been archived
  severity: warning
  detail: The warning stays for two weeks after the crash, even if the daemon has run well since then.
  remedy: Review the crashes with ceph crash ls-new and ceph crash info. Then clear the warning with ceph crash archive-all.

- id: odf/ceph-manager-module-failed
  codes: [MGR_MODULE_*]
  title: A module of the Ceph manager has failed
  severity: warning
  detail: What the module provides, such as the metrics or the CephFS volumes, is not available until the manager loads it again.
  remedy: Correct the error that the module reports. The log of the rook-ceph-mgr pod has the details.
  action: {text: "Then restart the active rook-ceph-mgr pod.", risks: [restarts-pod]}

- id: odf/ceph-mixed-versions
  codes: [DAEMON_OLD_VERSION]
  title: An update of Ceph has not finished
  severity: warning
  detail: Some daemons still run the earlier version. Rook updates a daemon only while Ceph is healthy and can do without it.
  remedy: Find the daemons with ceph versions, and read in the log of rook-ceph-operator why it does not update them.
  runbook: CephOSDVersionMismatch

- id: odf/ceph-rebalancing
  codes: [OBJECT_MISPLACED]
  title: Ceph is moving data between its OSDs
  severity: info
  detail: This follows a change of the OSDs. All replicas exist in the meantime.
  remedy: Wait for the rebalancing to finish. The output of ceph status shows its progress.

- id: odf/ceph-health-warning
  codes: ["*"]
  title: Ceph is not healthy
  severity: warning
  detail: The storage cluster stays in this state until the health check is cleared.
  remedy: Look up the code in Ceph's list of health checks, which gives its cause and its cure.
