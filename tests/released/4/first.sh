# A bot that takes the first legal move, and keeps what it is told.
while read -r line; do
    printf '%s\n' "$line" >> heard.jsonl
    case $line in *'"type":"turn"'*)
        move=${line#*'"legal":["'}
        printf '{"move": "%s"}\n' "${move%%'"'*}"
    esac
done
