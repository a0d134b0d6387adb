package script

import (
	"fmt"

	"github.com/yuin/gopher-lua/ast"
)

// The checked calls that stand in for whatever allocates or can be slow. No script can
// spell, and so none can replace, these names.
const (
	checkedConcat  = "(concat)"
	checkedSet     = "(set)"
	checkedModulo  = "(modulo)"
	checkedKey     = "(key)"
	checkedTable   = "(table)"
	checkedClosure = "(closure)"
)

// maxSyntaxDepth keeps the compiler's recursion, some of which is quadratic, short.
const maxSyntaxDepth = 200

// rewriter puts the checked calls in a syntax tree. It panics with "LINE: cause".
type rewriter struct {
	depth    int
	strings  []string
	requires []requirement
}

func (w *rewriter) descend(node ast.PositionHolder) (ascend func()) {
	if w.depth++; w.depth > maxSyntaxDepth {
		panic(fmt.Sprintf("%d: this is nested more than %d deep", node.Line(), maxSyntaxDepth))
	}
	return func() { w.depth-- }
}

func (w *rewriter) block(stmts []ast.Stmt) (out []ast.Stmt) {
	for _, s := range stmts {
		if f := namedFunction(s); f != nil {
			// Wrapping it would hide its name from its own body.
			ascend := w.descend(s)
			f.Stmts = w.block(f.Stmts)
			ascend()
			out = append(out, statement(call(s, checkedClosure)), s)
		} else {
			out = append(out, w.stmt(s))
		}
	}
	return out
}

func namedFunction(stmt ast.Stmt) (f *ast.FunctionExpr) {
	switch s := stmt.(type) {
	case *ast.FuncDefStmt:
		f = s.Func
	case *ast.LocalAssignStmt:
		if len(s.Names) == 1 && len(s.Exprs) == 1 {
			f, _ = s.Exprs[0].(*ast.FunctionExpr)
		}
	}
	return f
}

func (w *rewriter) stmt(stmt ast.Stmt) ast.Stmt {
	defer w.descend(stmt)()
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		w.each(s.Lhs)
		w.each(s.Rhs)
		return assignment(s)
	case *ast.LocalAssignStmt:
		w.each(s.Exprs)
	case *ast.FuncCallStmt:
		s.Expr = w.expr(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = w.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = w.expr(s.Condition), w.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = w.expr(s.Condition), w.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = w.expr(s.Condition), w.block(s.Then), w.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step, s.Stmts = w.expr(s.Init), w.expr(s.Limit), w.expr(s.Step), w.block(s.Stmts)
	case *ast.GenericForStmt:
		w.each(s.Exprs)
		s.Stmts = w.block(s.Stmts)
	case *ast.ReturnStmt:
		w.each(s.Exprs)
	}
	return stmt
}

// assignment evaluates both sides of a multiple assignment before it stores any.
func assignment(s *ast.AssignStmt) ast.Stmt {
	if len(s.Lhs) == 1 && len(s.Rhs) == 1 {
		return store(s.Lhs[0], s.Rhs[0])
	}
	places, values := at(s, &ast.LocalAssignStmt{}), at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	declare := func(in *ast.LocalAssignStmt) ast.Expr {
		name := fmt.Sprintf("(%d)", len(places.Names)+len(values.Names))
		in.Names = append(in.Names, name)
		return at(s, &ast.IdentExpr{Value: name})
	}
	block := []ast.Stmt{places, values}
	for _, target := range s.Lhs {
		if field, ok := target.(*ast.AttrGetExpr); ok {
			places.Exprs = append(places.Exprs, single(field.Object), single(field.Key))
			field.Object, field.Key = declare(places), declare(places)
		}
		block = append(block, store(target, declare(values)))
	}
	if len(places.Names) == 0 {
		block = block[1:]
	}
	return at(s, &ast.DoBlockStmt{Stmts: block})
}

func store(target, value ast.Expr) ast.Stmt {
	if field, ok := target.(*ast.AttrGetExpr); ok {
		return statement(call(target, checkedSet, field.Object, field.Key, value))
	}
	if call, ok := value.(*ast.FuncCallExpr); ok {
		// The assignment keeps only one value anyway. With parentheses, gopher-lua would make a
		// call that is stored in a function's last parameter on top of that and the locals.
		call.AdjustRet = false
	}
	return at(target, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func (w *rewriter) each(exprs []ast.Expr) {
	for i, e := range exprs {
		exprs[i] = w.expr(e)
	}
}

func (w *rewriter) expr(expr ast.Expr) ast.Expr {
	if expr == nil {
		return nil
	}
	defer w.descend(expr)()
	switch e := expr.(type) {
	case *ast.StringExpr:
		if len(e.Value) > MaxString {
			panic(fmt.Sprintf("%d: a string can be at most %d bytes long", e.Line(), MaxString))
		}
		w.strings = append(w.strings, e.Value)
	case *ast.AttrGetExpr:
		e.Object, e.Key = w.expr(e.Object), w.expr(e.Key)
	case *ast.TableExpr:
		return w.table(e)
	case *ast.FuncCallExpr:
		w.noteRequirement(e)
		e.Func, e.Receiver = w.expr(e.Func), w.expr(e.Receiver)
		w.each(e.Args)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		if e.Lhs, e.Rhs = w.expr(e.Lhs), w.expr(e.Rhs); e.Operator == "%" {
			return call(e, checkedModulo, e.Lhs, e.Rhs)
		}
	case *ast.StringConcatOpExpr:
		var parts []ast.Expr
		for more := true; more; e, more = expr.(*ast.StringConcatOpExpr) {
			parts, expr = append(parts, w.expr(e.Lhs)), e.Rhs
		}
		return call(parts[0], checkedConcat, append(parts, w.expr(expr))...)
	case *ast.UnaryMinusOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = w.expr(e.Expr)
	case *ast.FunctionExpr:
		e.Stmts = w.block(e.Stmts)
		return call(e, checkedClosure, e)
	}
	return expr
}

func (w *rewriter) noteRequirement(e *ast.FuncCallExpr) {
	if f, ok := e.Func.(*ast.IdentExpr); ok && f.Value == "require" && len(e.Args) == 1 {
		if name, ok := e.Args[0].(*ast.StringExpr); ok {
			w.requires = append(w.requires, requirement{name.Value, e.Line()})
		}
	}
}

func (w *rewriter) table(e *ast.TableExpr) ast.Expr {
	var keyed int
	for _, field := range e.Fields {
		field.Key, field.Value = w.expr(field.Key), w.expr(field.Value)
		if field.Key == nil {
			continue
		}
		keyed++
		if _, named := field.Key.(*ast.StringExpr); !named {
			field.Key = call(field.Key, checkedKey, field.Key)
		}
	}
	return call(e, checkedTable, e, at(e, &ast.NumberExpr{Value: fmt.Sprint(keyed)}))
}

// call returns a call of a checked function, with one value for each argument.
func call(where ast.PositionHolder, name string, args ...ast.Expr) *ast.FuncCallExpr {
	for _, arg := range args {
		single(arg)
	}
	return at(where, &ast.FuncCallExpr{Func: at(where, &ast.IdentExpr{Value: name}), Args: args, AdjustRet: true})
}

func statement(call *ast.FuncCallExpr) ast.Stmt { return at(call, &ast.FuncCallStmt{Expr: call}) }

// single does what parentheses do.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

func at[T ast.PositionHolder](where ast.PositionHolder, node T) T {
	node.SetLine(where.Line())
	node.SetLastLine(where.Line())
	return node
}
