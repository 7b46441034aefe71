//go:build unix

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// feature is one thing that a user can ask for, in each interface that has it.
type feature struct {
	words []string
	// keys open it in the TUI.
	keys string
	// tool and its arguments, in JSON, ask the MCP server for it.
	tool, arguments string
}

// inSessions times the first use of each feature in a TUI and in an MCP server that have already loaded an input.
func (b *bench) inSessions(features []feature, paths ...string) (inTUI, inMCP []cost, err error) {
	if inTUI, err = b.inTUI(features, paths...); err != nil {
		return nil, nil, err
	}
	inMCP, err = b.inMCP(features, paths...)
	return inTUI, inMCP, err
}

func (b *bench) inTUI(features []feature, paths ...string) ([]cost, error) {
	ui, err := b.startTUI(paths...)
	if err != nil {
		return nil, err
	}
	costs := make([]cost, len(features))
	for i, f := range features {
		if f.keys != "" && err == nil {
			costs[i], err = ui.press(f.keys)
		}
	}
	return costs, errors.Join(err, ui.quit())
}

func (b *bench) inMCP(features []feature, paths ...string) ([]cost, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "bench"}, nil)
	server := exec.Command(b.program, append([]string{"mcp"}, paths...)...)
	session, err := client.Connect(context.Background(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		return nil, err
	}
	// The first call waits for the input to be loaded.
	_, err = call(session, feature{tool: "findings", arguments: `{}`})
	costs := make([]cost, len(features))
	for i, f := range features {
		if f.tool != "" && err == nil {
			costs[i], err = call(session, f)
		}
	}
	return costs, errors.Join(err, session.Close())
}

func call(session *mcp.ClientSession, f feature) (cost, error) {
	start := time.Now()
	result, err := session.CallTool(context.Background(), &mcp.CallToolParams{Name: f.tool, Arguments: json.RawMessage(f.arguments)})
	if err == nil && result.IsError {
		message, _ := json.Marshal(result.Content)
		err = fmt.Errorf("the tool %s failed: %s", f.tool, message)
	}
	return cost{wall: time.Since(start)}, err
}
