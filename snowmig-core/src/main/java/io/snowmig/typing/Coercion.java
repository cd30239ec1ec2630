package io.snowmig.typing;

import io.snowmig.diagnostic.Code;
import io.snowmig.diagnostic.Refusal;
import io.snowmig.rule.Context;
import io.snowmig.rule.Rule;
import io.snowmig.tree.Expr;
import io.snowmig.tree.Exprs;
import io.snowmig.tree.Form;
import io.snowmig.tree.Rewriter;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import io.snowmig.value.DateOrder;
import io.snowmig.value.DateText;
import io.snowmig.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts conversions into the tree, and works out those of literals at once. */
public final class Coercion {
    public static final Rule DATE_LITERAL = Rule.trap(
            "date-literal",
            "SQL Server reads '20240131', '1/31/24' and 0 as dates by its own rules, so they are written out in ISO form.");

    private final Session session;
    private final Context context;

    public Coercion(Session session, Context context) {
        this.session = session;
        this.context = context;
    }

    public Session session() {
        return session;
    }

    /** The implicit conversion, as of an assignment: text is cut and numbers are rounded to fit. */
    public Expr to(Expr operand, SqlType target) {
        return convert(operand, target, null, false, false);
    }

    /** CAST or CONVERT. Text keeps its collation. */
    public Expr convert(Expr operand, SqlType target, @Nullable Integer written, boolean lenient, boolean stated) {
        SqlType from = operand.type();
        Integer style = from.kind().isText() && target.kind().isTemporal()
                ? DateText.under(session.dateOrder(), written)
                : written;
        SqlType type = session.collate(from.collation() == null ? target : target.withCollation(from.collation()))
                .withNullable(from.nullable() || lenient);
        if (operand.isNullLiteral() || from.kind() == TypeKind.NULL) {
            return new Expr(Exprs.NULL.form(), type.withNullable(true), operand.span());
        }
        if (from.kind() == TypeKind.BOOLEAN) {
            throw new Refusal(operand.span(), Code.INVALID_QUERY, "A condition stands where a value is needed.");
        }
        if (from.sameDomain(type) && style == null) {
            return operand;
        }
        Expr converted = new Expr(new Form.Conversion(operand, style, lenient, stated), type, operand.span());
        return operand.constant() == null ? converted : evaluate(converted, operand, style, lenient);
    }

    /** The operands in their common type, as the branches of a CASE or the arms of a UNION. */
    public List<Expr> unify(List<Expr> operands) {
        SqlType common = Types.common(operands);
        return Rewriter.map(operands, operand -> to(operand, common));
    }

    /** The operands as a comparison sees them: of one kind and collation, with nothing cut or rounded. */
    public List<Expr> comparable(List<Expr> operands) {
        SqlType common = Types.common(operands);
        // A hierarchyid has one spelling, so its text can stand for it in a test of equality.
        boolean paths = operands.stream().allMatch(operand -> operand.kind() == TypeKind.HIERARCHYID);
        if (common.kind().isOpaque() && !paths) {
            throw new Refusal(
                    operands.get(0).span(),
                    Code.UNSUPPORTED_TYPE,
                    "Values of type " + common + " cannot be compared in Snowflake.");
        }
        return Rewriter.map(operands, operand -> {
            TypeKind kind = operand.kind();
            if (kind.isText() && common.kind().isText()) {
                // A varchar that meets an nvarchar sorts by the Unicode rules.
                SqlType type = common.kind().isUnicode() && !kind.isUnicode()
                        ? SqlType.sized(TypeKind.NVARCHAR, operand.type().length())
                        : operand.type();
                return operand.typed(type.withCollation(common.collation())
                        .withNullable(operand.type().nullable()));
            }
            if (kind == TypeKind.DATETIME && common.kind().compareTo(kind) > 0) {
                // Its ticks count in full, so .003 differs even from the .003 of a datetime2(3).
                return to(operand, SqlType.of(common.kind()));
            }
            boolean asItIs = (kind.isExact() && common.kind().isExact())
                    || (kind.isBinary() && common.kind().isBinary());
            if (asItIs || (kind == common.kind() && kind.isTemporal())) {
                return operand;
            }
            // Text and datetime meet a time or datetime2 with all seven digits, whatever that one's scale.
            return to(operand, common.kind().isTemporal() ? SqlType.of(common.kind()) : common);
        });
    }

    private Expr evaluate(Expr converted, Expr literal, @Nullable Integer style, boolean lenient) {
        SqlType type = converted.type();
        try {
            Object value = Values.convert(literal.constant(), literal.type(), type, style, DateOrder.MDY);
            if (type.kind().isTemporal() && !literal.kind().isTemporal()) {
                context.fireAt(DATE_LITERAL, literal.span());
            }
            return Exprs.literal(value, type).at(literal.span());
        } catch (Values.Unsupported notEvaluated) {
            return converted;
        } catch (Values.ConversionError error) {
            // The server fails only if a row gets this far, and so does the conversion left in the tree.
            return lenient ? Exprs.literal(null, type).at(literal.span()) : converted;
        }
    }
}
