package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/farfield-engine/farfield/server/admin"
	"github.com/farfield-engine/farfield/server/operator"
	"github.com/farfield-engine/farfield/world/store"
)

// reach is the flags that find a server.
type reach struct {
	save
	Admin     string `help:"The admin address of a server elsewhere. Without it the server is found through --data." placeholder:"ADDR" unsaved:""`
	Token     string `help:"The token for --admin. Other users can see a flag, so prefer the variable or --token-file." env:"FARFIELD_ADMIN_TOKEN" placeholder:"TOKEN"`
	TokenFile string `help:"A copy of that server's file admin-token." placeholder:"FILE" type:"path"`
}

// client returns nil if no server is running.
func (r *reach) client() (*admin.Client, error) {
	if r.Admin == "" {
		return admin.Discover(r.Data)
	}
	token := strings.TrimSpace(r.Token)
	if r.TokenFile != "" {
		var err error
		if token, err = admin.ReadToken(r.TokenFile); err != nil {
			return nil, err
		}
	}
	if token == "" {
		return nil, fmt.Errorf("--admin needs the token in that server's file %s: give --token-file, --token or FARFIELD_ADMIN_TOKEN", admin.TokenFile)
	}
	return admin.NewClient(r.Admin, token)
}

type dashboardCommand struct{ reach }

func (c *dashboardCommand) Run() error {
	client, err := c.client()
	if err == nil && client == nil {
		err = fmt.Errorf("no server is serving an admin address for the save in %s: start it, or name another folder with --data", c.Data)
	}
	if err == nil {
		fmt.Println(client.Link())
	}
	return err
}

// operatorCommand offers an [operator.Command] on the command line.
type operatorCommand struct {
	// Args points to a struct with a field for each parameter.
	Args any `embed:""`
	reach
	JSON bool `help:"Print a line of JSON for each row of a list, or one for any other answer."`

	command operator.Command
}

func operatorCommands() (options []kong.Option) {
	for _, command := range operator.Commands() {
		var fields []reflect.StructField
		for i, p := range command.Params {
			tag := fmt.Sprintf(`arg:"" name:%q help:%q`, p.Name, p.Help)
			if p.Optional {
				tag += ` optional:""`
			}
			field := reflect.StructField{Name: strings.ToUpper(p.Name), Type: reflect.TypeFor[string](), Tag: reflect.StructTag(tag)}
			if i == len(command.Params)-1 && !p.Path {
				field.Type = reflect.TypeFor[[]string]()
			}
			fields = append(fields, field)
		}
		c := &operatorCommand{Args: reflect.New(reflect.StructOf(fields)).Interface(), command: command}
		options = append(options, kong.DynamicCommand(command.Name, command.Help, command.Group, c))
	}
	return options
}

// Help is kong's hook for a command's details.
func (c *operatorCommand) Help() string {
	needs := "It needs a running server."
	if c.command.Stopped {
		needs = "It works whether or not the server is running."
	}
	return strings.TrimSpace(c.command.Detail + " " + needs)
}

func (c *operatorCommand) words() (words []string, err error) {
	for i, p := range c.command.Params {
		field := reflect.ValueOf(c.Args).Elem().Field(i)
		if rest, ok := field.Interface().([]string); ok {
			return append(words, rest...), nil
		}
		word := field.String()
		// A server has another working folder, and its own backups go by their names.
		_, missing := os.Stat(word)
		isPath := missing == nil || c.command.Local && word != "" && !strings.Contains(word, "://")
		if p.Path && c.Admin == "" && isPath {
			if word, err = filepath.Abs(word); err != nil {
				return nil, err
			}
		}
		words = append(words, word)
	}
	return words, nil
}

func (c *operatorCommand) Run(ctx context.Context) error {
	answer, err := c.ask(ctx)
	if err != nil {
		return err
	}
	if !c.JSON {
		_, err = fmt.Println(answer)
		return err
	}
	lines := json.NewEncoder(os.Stdout)
	if answer.Columns == nil {
		return lines.Encode(answer)
	}
	for _, row := range answer.Rows {
		line := map[string]string{}
		for i := range min(len(row), len(answer.Columns)) {
			line[answer.Columns[i]] = row[i]
		}
		err = errors.Join(err, lines.Encode(line))
	}
	return err
}

func (c *operatorCommand) ask(ctx context.Context) (operator.Answer, error) {
	words, err := c.words()
	if err != nil {
		return operator.Answer{}, err
	}
	// Where the folder has no save, only its server knows the store.
	if atHand := c.Store != "" || store.Exists(c.Data); c.Admin != "" || !c.command.Local || !atHand {
		if client, err := c.client(); err != nil {
			return operator.Answer{}, err
		} else if client != nil {
			return client.Run(ctx, c.command.Name, words...)
		}
	}
	desk, err := operator.Open(operator.Config{Data: c.Data, Store: c.Store})
	if err != nil {
		return operator.Answer{}, err
	}
	defer desk.Close()
	return desk.Run(ctx, "command line", c.command.Name, words...)
}
