package paste

import (
	"cmp"
	"net"
	"slices"
	"strings"

	"mgtriage/graph"
)

// readDescription reads the output of "describe" for one object, and reports whether the line starts one.
func (p *parser) readDescription() bool {
	first, start := p.peek(), p.next
	head, kinds := newEntry(first, first.text), p.command.kinds()
	var asked *kind
	if p.command.verb == "describe" && len(kinds) == 1 {
		asked = kinds[0]
	}
	// A description that has lost its start is about the object that the command names.
	name := head.value
	if head.key != "Name" {
		if name = p.command.name(); asked == nil || asked.Describe[head.key] == nil || p.answered[asked] || first.indent > 0 {
			return false
		}
	}
	if !isName(name) {
		return false
	}
	root := p.readEntries()
	k := kindOfDescription(root, asked)
	if k == nil {
		// The lines are still output, and their indented parts must not be mistaken for other objects.
		return len(root.below) > 2 || p.backTo(start)
	}
	namespace := root.find("Namespace").value
	if p.command.verb == "describe" && !p.command.has("namespace") && !p.command.allNamespaces() && isName(namespace) {
		p.currentNamespace = namespace
	}
	o := newObject(k, cmp.Or(namespace, p.command.namespace()), name, first)
	o.described, o.last, p.answered[k] = true, &p.lines[p.next-1], true
	p.add(o)
	p.describe(o, root)
	p.skipData()
	p.described = o
	p.readEvents()
	p.described = nil
	return true
}

func (p *parser) backTo(start int) bool {
	p.next = start
	return false
}

func kindOfDescription(root *entry, asked *kind) *kind {
	if name, version := root.find("Kind").value, root.find("API Version").value; isKey(name) && version != "" {
		k := *kindOf(graph.KindOf(version, name))
		k.Cluster = root.find("Namespace").value == ""
		return &k
	}
	lacks := func(key string) bool { return root.find(key).key == "" }
	fits := func(k *kind) bool { return len(k.Marks) > 0 && !slices.ContainsFunc(k.Marks, lacks) }
	if at := slices.IndexFunc(formats().Kinds, fits); at >= 0 && (asked == nil || len(asked.Marks) > 0 && !fits(asked)) {
		return formats().Kinds[at]
	}
	return asked
}

func (p *parser) describe(o *object, root *entry) {
	entries := root.below
	// If the indentation was lost, the keys from the first section on cannot be told from those of the object.
	if !slices.ContainsFunc(entries, func(e *entry) bool { return len(e.below) > 0 }) {
		if at := slices.IndexFunc(entries, func(e *entry) bool {
			return slices.Contains([]string{"IPs", "Containers", "Pod Template", "Conditions"}, e.key)
		}); at >= 0 &&
			o.kind.Kind != graph.Service {
			entries = entries[:at]
		}
	}
	// A list at the very end may have been cut short.
	if last := len(entries) - 1; last >= 0 && slices.Contains([]string{"Labels", "Taints"}, entries[last].key) {
		entries = entries[:last]
	}
	o.kind.Describe.apply(o.root, entries)
	if root.find("API Version").key != "" {
		readGeneric(o.root, entries)
		return
	}
	switch o.kind.Kind {
	case graph.Service:
		p.describeService(o, entries)
	case graph.Pod:
		// The client prints no heading if there are no conditions.
		if after := root.find("QoS Class"); after.key != "" && root.find("Conditions").key == "" && len(entries) == len(root.below) {
			o.root.put(literal("null", o.first), "status", "conditions")
		}
	case graph.Deployment:
		o.newReplicaSet, _, _ = strings.Cut(root.find("NewReplicaSet").value, " ")
	case graph.Node:
		p.describeNode(o, root)
	case resourceQuota:
		for _, e := range entries {
			if words := strings.Fields(e.value); e.key == "Resource" && len(words) == 3 {
				readQuota(o.root, words[0], words[1], words[2], e.line)
			}
		}
	}
}

// describeService reads the ports, whose keys repeat, and the Endpoints object that they show.
func (p *parser) describeService(o *object, entries []*entry) {
	var ports, subsets *field
	for _, e := range entries {
		value := strings.Join(strings.Fields(e.value), " ")
		switch {
		case e.key == "LoadBalancer Ingress":
			address, _, _ := strings.Cut(strings.ReplaceAll(value, ",", " "), " ")
			o.showLoadBalancer(address, e.line)
		case e.key == "Port":
			if port := itemOf(e.key, value, e.line); port != nil {
				ports = cmp.Or(ports, newList(e.line)).with("", port)
			}
		case ports == nil:
		case e.key == "TargetPort", e.key == "NodePort":
			port := ports.children[len(ports.children)-1]
			port.children = append(port.children, itemOf(e.key, value, e.line).items()...)
		case e.key == "Endpoints":
			subsets = cmp.Or(subsets, newList(e.line).estimated())
			subsets.children = append(subsets.children, readEndpoints(value, e.line).items()...)
		}
	}
	if ports != nil {
		o.root.put(ports, "spec", "ports")
	}
	if subsets != nil {
		endpoints := newObject(kindOf(graph.Endpoints), o.namespace, o.name, subsets.line)
		endpoints.root.put(subsets, "subsets")
		endpoints.mentioned = true
		p.add(endpoints)
	}
}

func (o *object) showLoadBalancer(address string, at *line) {
	key := "hostname"
	if net.ParseIP(address) != nil {
		key = "ip"
	}
	o.root.put(newList(at, newMapping(at).with(key, str(address, at))).estimated(), "status", "loadBalancer", "ingress")
}

// describeNode reads the node's Lease, and notes which pods run on the node.
func (p *parser) describeNode(o *object, root *entry) {
	if renewal := root.find("Lease").find("RenewTime"); timeOf(renewal.value, renewal.line) != nil {
		lease := newObject(kindOf(graph.Lease), "kube-node-lease", o.name, renewal.line)
		lease.root.put(timeOf(renewal.value, renewal.line), "spec", "renewTime")
		p.add(lease)
	}
	for _, row := range root.find("Non-terminated Pods").below {
		if words := strings.Fields(row.line.text); len(words) > 2 && isName(words[0]) && isName(words[1]) {
			p.placements[graph.Ref{Kind: graph.Pod, Namespace: words[0], Name: words[1]}] = str(o.name, row.line)
		}
	}
}

// skipData skips the contents of a ConfigMap or a Secret, which can look like any other output.
func (p *parser) skipData() {
	if p.next+1 >= len(p.lines) || p.peekText() != "Data" || p.lines[p.next+1].text != "====" {
		return
	}
	for l := p.peek(); l != nil && !l.fence && !strings.HasPrefix(l.text, "Events:") && !strings.HasPrefix(l.text, "Name:  ") && !IsPrompt(l.text); l = p.peek() {
		p.next++
	}
}
