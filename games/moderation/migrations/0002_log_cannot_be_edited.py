"""SQLite drops a table's triggers when a migration rebuilds it: make them again after one that does."""

from django.db import migrations

MAKE = {
    "sqlite": [
        """CREATE TRIGGER log_cannot_be_edited BEFORE UPDATE ON moderation_entry
        BEGIN SELECT RAISE(ABORT, 'The log cannot be edited.'); END""",
        """CREATE TRIGGER log_is_kept BEFORE DELETE ON moderation_entry
        WHEN OLD.kept_until > datetime('now')
        BEGIN SELECT RAISE(ABORT, 'The log cannot be edited.'); END""",
    ],
    "postgresql": [
        """CREATE FUNCTION guard_the_log() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
            IF TG_OP = 'DELETE' THEN
                IF OLD.kept_until <= now() THEN RETURN OLD; END IF;
            END IF;
            RAISE integrity_constraint_violation USING MESSAGE = 'The log cannot be edited.';
        END $$""",
        """CREATE TRIGGER log_cannot_be_edited BEFORE UPDATE OR DELETE ON moderation_entry
        FOR EACH ROW EXECUTE FUNCTION guard_the_log()""",
    ],
}
DROP = {
    "sqlite": ["DROP TRIGGER log_cannot_be_edited", "DROP TRIGGER log_is_kept"],
    "postgresql": ["DROP FUNCTION guard_the_log CASCADE"],
}


def run(statements):
    def step(apps, editor):
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement, None)

    return step


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]
    operations = [migrations.RunPython(run(MAKE), run(DROP))]
