package io.snowmig.extract;

import java.util.List;

/** One record of a CSV file, and the line on which it starts. */
record Line(long number, List<Field> fields) {
    record Field(String text, boolean quoted) {}

    int width() {
        return fields.size();
    }

    String text(int position) {
        return fields.get(position).text();
    }

    boolean isAllQuoted() {
        for (Field field : fields) {
            if (!field.quoted()) {
                return false;
            }
        }
        return true;
    }

    boolean isBlank() {
        for (Field field : fields) {
            if (field.quoted() || !field.text().isBlank()) {
                return false;
            }
        }
        return true;
    }
}
