bundlename: edge-upgrade
bundleversion: 0.1.0
kubernetesversion: v1.30.3+rke2r1
projectnamespaceuuid: 00000000-0000-4000-8000-000000000005
bundlecreatedat: "2026-03-04T12:00:00Z"
issueurl: ""
issuedescription: The upgrade stops after the first worker
