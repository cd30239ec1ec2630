package io.snowmig.bind;

import io.snowmig.function.XmlFunctions;
import io.snowmig.read.DottedName;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Form;
import io.snowmig.tree.Relation;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The idiom that splits text by making XML of it: {@code CAST('<i>' + REPLACE(@list, ',', '</i><i>') + '</i>' AS xml)},
 * read with nodes() and value(). Those methods convert only in an object that makes such a list.
 */
record XmlLists(ExpressionBinder expressions) {
    static final Rule RULE = Rule.syntax(
            "xml-list",
            "Text that is split by way of XML and nodes() is split as text. Any other XML fails the build.");

    private static final Pattern PATH = Pattern.compile("(?<anywhere>//)?/?(?:(?<root>\\w+)/)?(?<item>\\w+)");
    private static final String ITEM = "<%1$s>([^<>&\r]|&(amp|lt|gt);)*</%1$s>";

    /** The array of the elements' texts, and what makes an element of each again. */
    record Items(Expr array, UnaryOperator<Expr> element) {}

    /** Empty unless the call is nodes() of such a list. A variable stands after the path. */
    Optional<Items> nodes(Relation.TableCall call) {
        List<String> name = call.name();
        List<Expr> arguments = call.arguments();
        Matcher path = PATH.matcher(
                arguments.isEmpty() ? "" : String.valueOf(arguments.get(0).constant()));
        if (name.size() < 2
                || !DottedName.last(name).equals("nodes")
                || !path.matches()
                || !makesList(path.group("item"))) {
            return Optional.empty();
        }
        Expr list = arguments.size() > 1
                ? expressions.value(arguments.get(1))
                : expressions.scope().findColumn(name.subList(0, name.size() - 1), call.span());
        if (list == null || list.kind() != TypeKind.XML) {
            return Optional.empty();
        }
        String tag = path.group("item");
        String items = "(" + ITEM.formatted(tag) + ")+";
        String root = path.group("root");
        String shape = root != null
                ? "<" + root + ">" + items + "</" + root + ">"
                : path.group("anywhere") != null ? items + "|<\\w+>" + items + "</\\w+>" : items;
        expressions.binder().context().fireAt(RULE, call.span());
        return Optional.of(new Items(XmlFunctions.items(list, tag, shape), text -> XmlFunctions.element(text, tag)));
    }

    Optional<Expr> method(Form.Unsupported call) {
        List<Expr> operands = call.operands();
        return call.what().equals("the method query()")
                ? method("query", () -> expressions.value(operands.get(0)), operands.subList(1, operands.size()))
                : Optional.empty();
    }

    /** {@code value('.', 'type')} of an element of such a list, or {@code query('.')} of the list. */
    Optional<Expr> method(String name, Supplier<Expr> receiver, List<Expr> arguments) {
        if (arguments.isEmpty()
                || !(arguments.get(0).constant() instanceof String path)
                || !XmlPath.isWholeText(path)
                || !makesList("\\w+")) {
            return Optional.empty();
        }
        Expr xml = receiver.get();
        if (xml.kind() == TypeKind.XML && name.equals("query") && path.equals(".")) {
            return Optional.of(xml);
        }
        if (xml.kind() != TypeKind.XML
                || !name.equals("value")
                || arguments.size() != 2
                || path.contains("(/")
                || path.startsWith("/")) {
            return Optional.empty();
        }
        Shorthands tsql = new Shorthands(expressions);
        Expr text = XmlFunctions.text(
                xml, expressions.coercion().session().collate(SqlType.sized(TypeKind.NVARCHAR, SqlType.MAX)));
        // An empty element has no text node.
        return XmlPath.type(
                        arguments.get(1),
                        expressions.binder(),
                        expressions.scope().frame())
                .map(type -> expressions
                        .coercion()
                        .to(path.contains("text()") ? tsql.of("NULLIF(@1, N'')", text) : text, type));
    }

    private boolean makesList(String tag) {
        Pattern between = Pattern.compile("'</(" + tag + ")><\\1>'");
        return expressions
                .binder()
                .catalog()
                .find(expressions.scope().frame().owner())
                .filter(owner -> between.matcher(owner.span().text()).find())
                .isPresent();
    }
}
