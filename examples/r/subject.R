# R functions as a subject: indicatrix verify --command "Rscript examples/r/subject.R"
# To check your own, change this list. Each gets the inputs by name, and an error from it is a refusal.
measures <- list(
  silhouette = function(layout, labels, ...) {
    widths <- cluster::silhouette(as.integer(factor(labels)), dist(layout))[, "sil_width"]
    list(value = mean(widths), local = I(widths))
  },
  spearman_rho = function(data, layout, ...) {
    list(value = cor(dist(data), dist(layout), method = "spearman"))
  }
)

respond <- function(request) {
  if (request$op == "describe") {
    # I() keeps a list of one name from being written as a string.
    return(list(protocol = 1, name = "subject.R", version = "1", measures = I(names(measures))))
  }
  inputs <- c(request[c("data", "layout", "labels")], request$options)
  tryCatch(do.call(measures[[request$measure]], inputs), error = function(e) list(refused = conditionMessage(e)))
}

requests <- file("stdin", "r")
while (length(line <- readLines(requests, n = 1))) {
  request <- jsonlite::fromJSON(line)
  # jsonlite rounds to four digits unless it is told otherwise.
  writeLines(jsonlite::toJSON(c(id = request$id, respond(request)), auto_unbox = TRUE, digits = I(17), na = "null"))
  flush(stdout())
}
