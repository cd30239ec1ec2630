package io.snowmig.function;

import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.util.List;

/** Reads XML that is a flat list of elements, as text. */
public final class XmlFunctions {
    private static final String ITEMS = "$XML_ITEMS";
    private static final String ELEMENT = "$XML_ELEMENT";
    private static final String TEXT = "$XML_TEXT";

    static final List<Builtin> ALL = List.of(
            Builtin.internal(ITEMS, call -> call.idiom("snowmig_xml_items($1, $2, $3)")),
            Builtin.internal(ELEMENT, call -> call.idiom("$2 || $1::varchar || $3")),
            Builtin.internal(TEXT, call -> call.idiom("snowmig_xml_text($1)")));

    private XmlFunctions() {}

    /** @param shape the regular expression that the whole list must match */
    public static Expr items(Expr list, String tag, String shape) {
        return Exprs.call(ITEMS, SqlType.UNKNOWN, list, Exprs.text(tag), Exprs.text(shape));
    }

    public static Expr element(Expr item, String tag) {
        return Exprs.call(
                ELEMENT, SqlType.of(TypeKind.XML), item, Exprs.text("<" + tag + ">"), Exprs.text("</" + tag + ">"));
    }

    public static Expr text(Expr element, SqlType type) {
        return Exprs.call(TEXT, type.withNullable(true), element);
    }
}
