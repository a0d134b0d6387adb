package operator

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"
)

// Console carries out each line of in as a command, until in or ctx ends. Answers
// go to out and failures to complaints. It cannot interrupt a read.
func (d *Desk) Console(ctx context.Context, in io.Reader, out, complaints io.Writer) {
	lines := bufio.NewReaderSize(in, MaxLine)
	for {
		line, tooLong, err := lines.ReadLine()
		for more := tooLong; more && err == nil; {
			_, more, err = lines.ReadLine()
		}
		if err != nil || ctx.Err() != nil {
			return
		}
		if tooLong {
			fmt.Fprintf(complaints, "a command is less than %d bytes\n", MaxLine)
		} else if answer, err := d.runLine(ctx, string(line)); err != nil {
			fmt.Fprintln(complaints, err)
		} else if answer != "" {
			fmt.Fprintln(out, answer)
		}
	}
}

func (d *Desk) runLine(ctx context.Context, line string) (string, error) {
	line = strings.TrimSpace(strings.TrimPrefix(line, "\ufeff"))
	if line == "" || line[0] == '#' {
		return "", nil
	}
	// Other games' consoles have taught people to start with a slash.
	words, err := splitLine(strings.TrimPrefix(line, "/"))
	switch {
	case err != nil:
		return "", err
	case len(words) == 0 || strings.EqualFold(words[0], "help") || words[0] == "?":
		return help(words[min(1, len(words)):])
	}
	answer, err := d.Run(ctx, "console", words[0], words[1:]...)
	return answer.String(), err
}

// splitLine splits at spaces, but not in a word that starts with a double quote.
// Nothing else is special, so that apostrophes and Windows paths need no care.
func splitLine(line string) (words []string, err error) {
	for line = strings.TrimSpace(line); line != ""; line = strings.TrimSpace(line) {
		var word string
		if rest, quoted := strings.CutPrefix(line, `"`); quoted {
			if word, line, quoted = strings.Cut(rest, `"`); !quoted {
				return nil, errors.New(`a " is not closed`)
			}
		} else if end := strings.IndexFunc(line, unicode.IsSpace); end >= 0 {
			word, line = line[:end], line[end:]
		} else {
			word, line = line, ""
		}
		words = append(words, word)
	}
	return words, nil
}

// help describes the command that words start with, or else all of them.
func help(words []string) (string, error) {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	if len(words) > 0 {
		c, err := Find(words[0])
		if err != nil {
			return "", err
		}
		fmt.Fprintf(table, "%s\n%s %s\n", c.Usage(), c.Help, c.Detail)
		for _, p := range c.Params {
			fmt.Fprintf(table, "  %s\t%s\n", strings.ToUpper(p.Name), p.Help)
		}
	} else {
		group := ""
		for _, c := range Commands() {
			if c.Group != group {
				group = c.Group
				fmt.Fprintln(table, group)
			}
			fmt.Fprintf(table, "  %s\t%s\n", c.Usage(), c.Help)
		}
		fmt.Fprintln(table, `Put a name with spaces in "quotes". help COMMAND says more.`)
	}
	err := table.Flush()
	return strings.TrimSpace(out.String()), err
}
